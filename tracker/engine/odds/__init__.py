"""The odds to the end of an action."""
