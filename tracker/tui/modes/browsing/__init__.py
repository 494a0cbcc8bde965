"""Moving about the fight: the list, the log and the map."""
