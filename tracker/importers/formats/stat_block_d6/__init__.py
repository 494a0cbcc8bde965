"""Stat blocks of dice codes, such as `Dexterity 3D`, in running text."""

from tracker.importers.formats.stat_block_d6.reader import read, recognises

__all__ = ["read", "recognises"]
