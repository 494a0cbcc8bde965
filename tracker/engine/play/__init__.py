"""A game in play: doing an action, and all that falls due as rounds pass."""
