"""Age of Magic: throwing."""
