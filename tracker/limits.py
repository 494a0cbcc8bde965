"""Limits well above real use. Past one comes a refusal, never a hang."""

COMBATANTS = 1_000
DICE = 1_000
SIDES = 10_000
NUMBER = 1_000_000_000
NAME = 200
LINE = 20_000
FILE_BYTES = 64 * 2**20
NESTING = 32
ROSTER = 50_000
YAML_ALIASES = 100
UNPACKED_XLSX_BYTES = 64 * 2**20
