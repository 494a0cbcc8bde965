"""Between fights: the list of encounters, and going to it or from it."""
