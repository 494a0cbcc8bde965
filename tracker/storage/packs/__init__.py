"""Packs as files: finding them, and starting a house pack."""
