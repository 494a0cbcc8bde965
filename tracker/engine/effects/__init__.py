"""What befalls a combatant: harm and healing, conditions, and counters."""
