"""Bestiaries in the JSON of 5etools."""

from tracker.importers.formats.five_etools.copies import resolved, templates_named_by
from tracker.importers.formats.five_etools.reader import FORMAT, read, recognises

__all__ = ["FORMAT", "read", "recognises", "resolved", "templates_named_by"]
