"""A game as it is read: its roles for score, sheets and choices. Nothing here changes a fight."""
