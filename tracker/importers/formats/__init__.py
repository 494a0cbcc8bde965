"""A module or a folder for each format. `json_reader` finds those that are written in JSON."""
