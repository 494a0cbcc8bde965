"""Actors of Foundry's dnd5e system, in its older and newer data models."""

from tracker.importers.formats.foundry.dnd5e.reader import FORMAT, read, recognises

__all__ = ["FORMAT", "read", "recognises"]
