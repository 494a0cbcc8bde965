"""Turning a GM's file into plain creature records, whatever wrote it.

1. `roster` opens the file or the folder, and `detection` tells which of the `formats` it is.
2. Its reader finds each creature's values, and gives them to the `RosterBuilder` as they are
   written. A reader of a d20 format fills in a `d20.monster.Monster` on the way.
3. The builder matches their `headings` to the game's sheet, and reads them as `cells`.

A reader is a module or a package with `recognises` and `read`. List a new one in `detection`, or
in `formats.json_reader` if its files are JSON.
"""

from tracker.importers.roster import Roster, read_pasted, read_roster

__all__ = ["Roster", "read_pasted", "read_roster"]
