"""The map as both screens and the page draw it: what is on it, and what part of it is in view."""
