"""The keyboard: which key gives which command, and what the footer and the manual say of them."""
