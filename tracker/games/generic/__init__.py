"""Any hit-point game: TOML alone, read exactly as a house pack is."""
