"""Files that are too large, or broken at random."""

import io
import json
import os
import random
import re
import zipfile

import pytest
import tomli_w

from tracker import limits
from tracker.dice.notation import parse
from tracker.errors import Refused

ROUNDS = 75 * int(os.environ.get("TRACKER_FUZZ", "1"))
SCRAPS = [
    *"\"',;\t\n:[]{}()&*!|-+#\\\0é−²",
    *("null", "[]", "{}", "true", "1e999", "9" * 30, '"\\ud800"', '""', "4D", "1,234", "0.5"),
    *("```", "---", "&a ", "*a", "<<: ", "Name", "hp", "id", "count", "\x1b[2J", "\n\n", "0"),
]
LAUGHS = "a0: &a0 [ha]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(10)
)


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


PAST_A_LIMIT = {
    "at most 50,000 creatures": lambda: "Name,HP\n" + "Imp,7\n" * (limits.ROSTER + 1),
    "at most 1,000 columns": lambda: "Name,HP\nImp" + ",7" * 2000,
    "at most 1,000 fields": lambda: json.dumps({"name": "Imp"} | dict.fromkeys(range(2000), 1)),
    "cells or values": lambda: "[" + "[]," * 3_000_000 + "[]]",
    "brought: nested more than 32": lambda: "[" * 40 + "]" * 40,
    "nested more than 32 deep": lambda: "[" * 100_000,
    "line 2: nested more than 32": lambda: "```encounter\ncreatures: " + "[" * 40 + "]" * 40,
    "line 3: nested more than 32": lambda: "```encounter\ncreatures:\n" + "- " * 200_000,
    "once its aliases are written out": lambda: f"```encounter\n{LAUGHS}creatures: *a10\n```",
    "at most 100 aliases": lambda: "```encounter\na: &a Imp\ncreatures: [" + "*a," * 101 + "]",
    "line 2: not valid YAML: found unconstructable recursive": lambda: (
        "```encounter\ncreatures: &a [*a]"
    ),
    "MB of YAML": lambda: "```encounter\ncreatures:\n" + "- Imp\n" * 200_000,
    "unpacks to at most": lambda: zipped({"xl/a.xml": bytes(limits.UNPACKED_XLSX_BYTES + 1)}),
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_past_a_limit(refusal, message):
    assert message in refusal(PAST_A_LIMIT[message]())


def mutated(text, chance):
    pieces = re.findall(r'"[^"\n]{0,20}"|\w+|\W', text)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(pieces) + 1)
        new = chance.choice([[], [chance.choice(SCRAPS)], [chance.choice(pieces or SCRAPS)]])
        pieces[at : at + chance.choice([0, 1, 1, 1, 8])] = new
    return "".join(pieces)


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name",
    [
        "roster.csv",
        "improved-initiative.json",
        "srd.json",
        "note.md",
        "actors.db",
        "stat-blocks.txt",
        *("block-2014.txt", "block-2024.txt", "statblocks.md", "pathbuilder.json", "sheet.gcs"),
        *("5etools.json", "fight-club.xml", "foundry-5e.json", "foundry-5e.yml"),
        *("foundry-pf2e.json", "fight-club-character.xml", "dnd-beyond.json"),
    ],
)
def test_any_damage_gives_a_sound_roster_or_a_refusal(read, sample, sheets, name):
    chance, text = random.Random(name), sample(name)
    for _ in range(ROUNDS):
        sheet = chance.choice(list(sheets))
        try:
            roster = read(mutated(text, chance), sheet)
        except Refused:
            continue
        for creature in roster.creatures:
            tomli_w.dumps(creature).encode()
            assert creature["name"]
            assert "\\x1b" not in repr(creature)
            assert not re.search("[.:=/]", "".join(creature).replace("counter.", ""))
            assert not creature.keys() & {"id", "conditions", "rules", "init", "at", "x", "y"}
            for field in sheets[sheet]:
                if (value := creature.get(field.name)) is not None:
                    assert field.fits(value) or (field.rolled and parse(value).terms)
