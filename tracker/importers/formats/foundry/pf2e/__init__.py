"""Actors of Foundry's pf2e system."""

from tracker.importers.formats.foundry.pf2e.reader import FORMAT, read, recognises

__all__ = ["FORMAT", "read", "recognises"]
