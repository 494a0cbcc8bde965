import json

import pytest

from tracker.cli import simulate


@pytest.fixture(autouse=True)
def save(tracker, environment):
    tracker("new", "ford", "--rules", "5e", "--no-open")
    tracker("do", "ford", "add Ana side=party level=3", "add [b]Orc x2 hp=9 ac=12 attacks=Axe,5,d8")
    return environment.saves / "ford.toml"


def figures(tracker, *options):
    code, out, err = tracker("simulate", "ford", "--json", *options)
    assert (code, err) == (0, "")
    return json.loads(out)


def test_the_json_has_its_fields_and_the_save_is_untouched(tracker, save):
    before = save.read_bytes()
    data = figures(tracker, "--fights", 200, "--targets", "weakest")
    assert (data["fights"], data["targets"], data["stand_ins"]) == (200, "weakest", ["Ana"])
    assert list(data["wins"]) == ["party", "foes"]
    assert sum(data["wins"].values()) + data["undecided"] == pytest.approx(1)
    assert list(data["falls"]) == ["Ana", "[b]Orc 1", "[b]Orc 2"]
    assert data["dies"]["Ana"] <= data["falls"]["Ana"] == data["wins"]["foes"] > 0
    assert 1 < data["rounds"] < 10
    assert save.read_bytes() == before


def test_the_seed_that_it_names_repeats_it(tracker):
    first = figures(tracker, "--fights", 50)
    assert figures(tracker, "--fights", 50, "--seed", first["seed"]) == first


def test_other_processes_come_to_the_same(tracker, monkeypatch):
    alone = figures(tracker, "--fights", 80, "--seed", 3)
    monkeypatch.setattr(simulate, "_SECONDS_ALONE", 0)
    monkeypatch.setattr(simulate, "_SECONDS_WORTH_SHARING", -1)
    monkeypatch.setattr("tracker.simulation.workers.cores", lambda: 2)
    assert figures(tracker, "--fights", 80, "--seed", 3) == alone


def test_in_words(tracker):
    out = tracker("simulate", "ford", "--fights", 100, "--seed", 1)[1]
    assert out.startswith("party ")
    assert "over 100 fights." in out and "\n~Ana " in out and "The Finished Book" in out


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--fights", "0"], "--fights is from 1 to"),
        (["--fights", "many"], "invalid int value"),
        (["--targets", "nearest"], "invalid choice"),
    ],
)
def test_bad_options(tracker, options, why):
    code, out, err = tracker("simulate", "ford", *options)
    assert (code, out) == (2, "") and why in err
