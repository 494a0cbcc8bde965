"""Limits well above real use. Past one comes a refusal, never a hang."""

COMBATANTS = 1_000
DICE = 1_000
SIDES = 10_000
NUMBER = 1_000_000_000
NAME = 200
LINE = 20_000
FORMULA = 500  # Characters.
COUNTERS = 100  # Of one combatant.
CUES = 200
ZONES = 1_000
TRIGGERS = 24  # That deal harm, set off by one event and by each other.

FILE_BYTES = 64 * 2**20
PACK_BYTES = 2**20  # A pack, or the settings.
NESTING = 32
FIELD_NESTING = 8  # Leaves room for the tables that a save and its log put around a field.
TOML_TABLES = 1_000_000  # Parsed at once. Each takes far more memory than its text.
PACK_ENTRIES = 500  # Fields, tables, groups or actions.
TABLE_DICE = 20
MISTAKES = 200  # Listed for one file.

# Imports
ROSTER = 50_000
FOLDER_FILES = 50_000
VALUES = 5_000_000  # Cells of a table, or values in JSON or TOML.
COLUMNS = 1_000
PROSE = 2**20  # Characters of YAML or of stat blocks, which are slow to read.
IMPORT_FAULTS = 10
YAML_ALIASES = 100
UNPACKED_XLSX_BYTES = 64 * 2**20
OFFERED = 30  # Creatures of the library, in answer to one search.
