"""Obsidian notes: `encounter` fences, and the stat blocks that give their figures."""

from tracker.importers.formats.obsidian.note import read, recognises

__all__ = ["read", "recognises"]
