"""What the players may see and read, with every secret left out."""
