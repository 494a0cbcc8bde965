"""Irongaard: aiming."""
