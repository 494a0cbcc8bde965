"""Stat blocks of dice codes, such as `Dexterity 3D`, in running text."""
