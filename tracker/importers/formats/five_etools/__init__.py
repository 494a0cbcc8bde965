"""Bestiaries in the JSON of 5etools."""

from tracker.importers.formats.five_etools.copies import resolved
from tracker.importers.formats.five_etools.reader import FORMAT, read, recognises
from tracker.importers.formats.five_etools.templates import templates_named_by

__all__ = ["FORMAT", "read", "recognises", "resolved", "templates_named_by"]
