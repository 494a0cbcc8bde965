"""The SRD's monsters and spells, as the game plays them."""
