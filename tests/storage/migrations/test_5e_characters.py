"""Release 2.0 wrote these, when `class` and `spells` were any GM's own fields."""

from pathlib import Path

from tests.storage.samples import write
from tests.support import opened

RELEASED = Path(__file__).parent / "format-2" / "characters"


def released(environment, name):
    return opened(environment, write(environment.saves / name, (RELEASED / name).read_bytes()))


def test_a_class_and_spells_that_were_labels_stay_as_they_are_and_are_played(environment):
    fight = released(environment, "labels.toml")
    wren = fight["Wren"]
    assert (wren.sheet["class"], wren.sheet["spells"]) == ("Wizard", "Fireball, Web")
    assert (fight["Korga"].sheet["spells"], "Wren" in fight.session.notice) == (0, False)
    offered = fight.session.game.choices.on_sheet(fight.encounter, wren)
    assert [each.article.title for each in offered if each.action == "cast"] == ["Fireball", "Web"]

    fight.do("act Korga with=rage", "set Wren class=Wizard")
    left = {x.name: (x.now, x.most) for who in fight.encounter.party for x in who.counters}
    assert (left["Rage"], left["slot 1"], left["slot 3"]) == ((2, 4), (4, 4), (1, 2))


def test_a_house_pack_keeps_its_own_class_and_its_spells(environment):
    write(environment.home / "packs" / "guild.toml", (RELEASED / "pack.toml").read_bytes())
    fight = released(environment, "guild.toml")
    assert fight["Ana"].sheet["house_class"] == "high"
    assert "For the GM to apply" in fight.do("cast Ana Orc with=suggestion rolls=3").said
    assert "blessed (+d6)" in fight.do("cast Ana with=bless").said
