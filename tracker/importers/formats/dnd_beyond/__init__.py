"""A character's JSON from D&D Beyond, which stores choices and modifiers but no sums."""

from tracker.importers.formats.dnd_beyond.reader import FORMAT, read, recognises

__all__ = ["FORMAT", "read", "recognises"]
