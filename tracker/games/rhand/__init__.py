"""Rhand: Morningstar Missions: archery and thrown weapons."""
