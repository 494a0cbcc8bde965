"""Combatants coming in: from the library, a file, a form, or the last fight."""
