"""Actors of the Foundry virtual tabletop, with a reader for each game system."""
