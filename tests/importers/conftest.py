from pathlib import Path

import pytest

from tracker.errors import Refused
from tracker.importers import read_roster
from tracker.packs.fields import Field
from tracker.storage.packs.pack_files import PackFiles

INIT = ("init", "initiative", "initiative bonus", "initiative modifier", "init mod")
SHEETS = {
    "points": (
        Field("hp", min=0, rolled=True, aliases=("hit points", "health")),
        Field("max_hp"),
        Field("temp_hp"),
        Field("ac", aliases=("armour class", "armor class")),
        Field("init_bonus", signed=True, aliases=INIT),
        Field("save"),
        Field("attacks", "records", columns=(Field("bonus", signed=True), Field("damage", "dice"))),
    ),
    "codes": (
        *(Field(name, "code") for name in ("dexterity", "perception", "strength")),
        *(Field(name, "code") for name in ("grenade", "dodge", "blaster")),
        Field("armour", "code", aliases=("armor",)),
        Field(
            "weapons",
            "records",
            columns=(
                Field("damage", "code"),
                Field("skill", "text"),
                *(Field(band, "number") for band in ("short", "medium", "long")),
            ),
        ),
    ),
    "5e": tuple(PackFiles(Path("no home")).game("5e").pack.sheet.values()),
    "other": (
        Field("skill"),
        Field("reach", "number", unit="m"),
        Field("stance", "choice", choices=("none", "guarded", "wild")),
        Field("mounted", "flag"),
        Field("tags", "list"),
    ),
}


@pytest.fixture
def sheets():
    return SHEETS


@pytest.fixture
def sample():
    return lambda name: (Path(__file__).parent / "fixtures" / name).read_text(encoding="utf-8")


@pytest.fixture
def read(tmp_path):
    """Import some text or bytes, from a file whose name says nothing of its format."""

    def read(content, sheet="points", **options):
        path = tmp_path / "brought"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(path, SHEETS[sheet], **options)

    return read


@pytest.fixture
def refusal(read):
    def refusal(content, sheet="points", **options):
        with pytest.raises(Refused) as caught:
            read(content, sheet, **options)
        assert "brought: " in str(caught.value)
        return str(caught.value)

    return refusal
