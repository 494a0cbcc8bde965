"""Guardians of Utaemia: weapon fumbles."""
