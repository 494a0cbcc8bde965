"""Nested formats, with values swapped for others of any shape."""

import contextlib
import json
import os
import random

import pytest

from tracker.errors import Refused

ROUNDS = 150 * int(os.environ.get("TRACKER_FUZZ", "1"))
SHAPES = [
    None,
    True,
    0,
    -1,
    1.5,
    1e300,
    "",
    "x",
    "9" * 5000,
    "²",
    "@a",
    [],
    [[]],
    [1],
    {},
    {"a": {}},
]


def places(tree):
    keys = tree if isinstance(tree, dict) else range(len(tree))
    for key in keys:
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places(tree[key])


@pytest.mark.sweep
@pytest.mark.parametrize(
    "name", ["foundry-5e.json", "foundry-pf2e.json", "5etools.json", "dnd-beyond.json"]
)
def test_any_shape_gives_creatures_or_a_refusal(read, sample, name):
    chance, text = random.Random(name), sample(name)
    for _ in range(ROUNDS):
        tree = json.loads(text)
        everywhere = list(places(tree))
        for owner, key in chance.sample(everywhere, 3):
            other, other_key = chance.choice(everywhere)
            shape = chance.choice([other[other_key], *SHAPES])
            owner[key] = json.loads(json.dumps(shape))
        with contextlib.suppress(Refused):
            assert all(creature["name"] for creature in read(json.dumps(tree)).creatures)
