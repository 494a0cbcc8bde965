"""Star Wars D6: grenades and thermal detonators, and a firefight around them."""
