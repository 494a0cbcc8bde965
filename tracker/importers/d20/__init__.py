"""What the formats of the d20 games share: a monster, its prose, and its place on a sheet."""
