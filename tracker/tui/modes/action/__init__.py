"""Doing an action: choosing it, building it, and correcting or resuming it."""
