"""The spells and features that are more than an attack or a save, and how any of them begins."""
