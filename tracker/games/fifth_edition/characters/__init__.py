"""What follows from a character's class: its features, its spells and its counters."""
