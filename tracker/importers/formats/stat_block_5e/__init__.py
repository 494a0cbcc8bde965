"""Fifth edition's stat blocks, in plain text, Markdown or HTML."""

from tracker.importers.formats.stat_block_5e.reader import read, recognises

__all__ = ["read", "recognises"]
