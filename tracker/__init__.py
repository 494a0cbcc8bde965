"""A keyboard-driven combat tracker for tabletop game masters."""

__version__ = "3.0.0"
