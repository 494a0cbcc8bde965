"""The XML of the Fight Club 5 and Game Master 5 apps."""

from tracker.importers.formats.fight_club.reader import read, recognises

__all__ = ["read", "recognises"]
