"""Each example on the manual's page of pieces loads, and plays as printed."""

import pytest

from tests.storage.samples import blocks, write
from tests.support import Fight

PAGE = "pack-pieces.md"


@pytest.mark.parametrize(
    ("pack", "play"), [*zip(blocks(PAGE, "toml"), blocks(PAGE, "text"), strict=True)]
)
def test_an_example_plays_as_printed(environment, pack, play):
    write(environment.packs.folder / "house.toml", pack)
    fight = Fight.new(environment, "house")
    assert not fight.session.notice
    steps = [step.partition("\n") for step in f"\n{play}".split("\n> ")[1:]]
    for line, _, printed in steps:
        said = fight.do(line).said
        assert said == " ".join(printed.split()) or not printed.strip()
    assert steps[-1][2].strip()
