"""One account of a campaign's fights."""

import json

import pytest

from tests.support import Fight
from tracker.commands import campaign_export


@pytest.fixture
def account(environment):
    fight = Fight.new(
        environment,
        "generic",
        'add Ana side=party hp=30 ac=10 init=20 attacks="sword +0 1d8"',
        'add Lich hp=90 ac=19 init=1 shown_as=Beggar attacks="claw +7 1d4"',
        *("start", "attack Ana Lich rolls=19,6", "attack Lich Ana rolls=2", "set Lich ac=18"),
        *("attack Ana Lich hit:=yes rolls=2,1", "damage Ana 4 by=Lich", "damage Ana 50", "undo"),
        *("end", "again Crypt", "add Rat hp=3", "start", "damage Rat 2 by=Ana", "saveas Spare"),
        *("heal Ana 1 by=Ana", "copy Unplayed"),
    )
    fight.session.close()
    (environment.saves / "broken.toml").write_text("no save")
    return lambda form="md", players=False: campaign_export.of_folder(
        environment, environment.saves, form, players
    )


def test_the_gms_account(account):
    text, left_out = account()
    headings = [line for line in text.splitlines() if line.startswith("## ")]
    assert headings[:3] == ["## A fight", "## Crypt", "## Who dealt and took what"]
    assert "| Ana | 9 in 3 blows | 4 in 1 blow |" in text
    assert "| Lich, in A fight | 4 in 1 blow | 7 in 2 blows |" in text
    assert "Ana tends to Ana." in text
    assert not any(word in text for word in ("joins", "AC 18", "Initiative", "'s turn", "takes 50"))
    assert len(left_out) == 1 and "broken.toml" in left_out[0]


def test_luck_goes_by_the_chance_and_not_by_what_the_gm_ruled(account):
    data = json.loads(account("json").text)
    assert [(x["chance"], x["succeeded"]) for x in data["luckiest"]] == [(0.1, True)]
    assert [(x["chance"], x["succeeded"]) for x in data["unluckiest"]] == [(0.9, False)]


@pytest.mark.parametrize("form", ["md", "csv", "json"])
def test_the_players_account_has_no_secret_or_figure(account, form):
    text = account(form, players=True).text
    assert "Beggar" in text
    assert not any(word in text for word in ("Lich", "10%", "chance", "9 in", '"dealt"'))
