"""From one fight to the next: the hand-over, rests, and a campaign's own characters."""

import pytest

from tests.support import Fight, opened, prepare, public_words
from tracker.errors import Refused
from tracker.session.session import Session
from tracker.storage import places
from tracker.storage.files import disk


@pytest.fixture
def ford(environment):
    return Fight.new(
        environment,
        "generic",
        *("add Ana side=party hp=30", "add Bo side=party hp=12", "add Rat hp=3"),
        *("counter Ana arrows 20", "start", "spend Ana arrows 3", "damage Ana 11"),
        *("condition Ana cursed", "condition Ana prone 2", "end"),
    )


def test_the_party_walks_into_a_prepared_encounter(environment, ford):
    prepare(environment, "crypt", "add Wight hp=45", "add ana side=party hp=30 at=5,5 dread=2")
    ford.do("again crypt").resume()
    assert (ford.encounter.title, ford.order) == ("crypt", ["Wight", "Ana", "Bo"])
    ana = ford["Ana"]
    assert (ana.sheet["hp"], ana.counters[0].now, ford.conditions("Ana")) == (19, 17, ["cursed"])
    assert (ana.side, ana.position, ana.sheet["dread"]) == ("party", (5, 5), 2)
    assert ford.do("undo").order == ["Wight", "ana"]


def test_a_second_hand_over_doubles_nobody_and_brings_the_latest(environment, ford):
    prepare(environment, "crypt", "add Wight hp=45")
    first = ford.path
    ford.do("again crypt").session.close()
    again = opened(environment, first).do("rest long", "clear Ana cursed", "again crypt")
    assert again.order == ["Wight", "Ana", "Bo"]
    assert (again["Ana"].sheet["hp"], again.conditions("Ana")) == (30, [])


@pytest.mark.parametrize(
    ("lines", "rules", "message"),
    [(["add Wight", "start"], "generic", "has begun"), (["add Wight"], "d6", "of the game d6")],
)
def test_what_is_refused_changes_neither_save(environment, ford, lines, rules, message):
    crypt = prepare(environment, "crypt", *lines, rules=rules)
    before, path = crypt.read_bytes(), ford.path
    with pytest.raises(Refused, match=message):
        ford.do("again crypt")
    assert (crypt.read_bytes(), ford.path) == (before, path)
    Session.open(environment, crypt).close()  # No lock is left.


def test_a_kill_at_any_write_of_the_hand_over_loses_and_doubles_nobody(
    environment, ford, monkeypatch
):
    class Killed(BaseException):
        pass

    source, real_replace = ford.path, disk.os.replace
    ford.session.close()
    for writes_left in range(100):
        crypt = prepare(environment, f"crypt{writes_left}", "add Wight hp=45", "add Bo side=party")
        countdown = iter(range(writes_left))

        def replace(*paths, countdown=countdown):
            if next(countdown, None) is None:
                raise Killed
            real_replace(*paths)

        copy = environment.saves / f"ford{writes_left}.toml"
        copy.write_bytes(source.read_bytes())
        session = Session.open(environment, copy)
        with monkeypatch.context() as patched:
            patched.setattr(disk.os, "replace", replace)
            try:
                session.run_line(f"again crypt{writes_left}")
                survived = True
            except Killed:
                survived = False
        assert copy.read_bytes() == source.read_bytes()
        after = Session.read(environment, crypt)
        if len(after.encounter.party) == 1:
            after.run_line(f"party ford{writes_left}")
        assert [(x.name, x.sheet["hp"]) for x in after.encounter.party] == [("Bo", 12), ("Ana", 19)]
        if survived:
            break
    assert 0 < writes_left < 99


def test_the_prepared_encounter_fetches_the_party_itself(environment, ford):
    crypt = opened(environment, prepare(environment, "crypt", "add Wight hp=45")).do("party")
    assert (crypt.order, crypt["Ana"].sheet["hp"]) == (["Wight", "Ana", "Bo"], 19)


def test_two_campaigns_each_have_their_own_mara(environment):
    for campaign, points in (("Fen", 20), ("Coast", 55)):
        lines = (f"add Mara side=party hp={points}", "keep Mara", "add Imp hp=4", "keep Imp")
        prepare(environment, f"{campaign}/one", *lines)
    fen = opened(environment, prepare(environment, "Fen/two", "add Mara", "add Imp"))
    assert (fen["Mara"].sheet["hp"], fen["Imp"].sheet["hp"]) == (20, 4)
    fen.do("set Mara ac=17", "start", "end")
    for campaign, sheet in (("Fen", (20, 17)), ("Coast", (55, None))):
        mara = opened(environment, prepare(environment, f"{campaign}/x", "add Mara"))["Mara"]
        assert (mara.sheet["hp"], mara.sheet.get("ac")) == sheet
    fen.do("undo")
    assert "17" not in (environment.saves / "Fen" / "library" / "mara.toml").read_text()
    assert Fight.new(environment, "generic", "add Mara")["Mara"].sheet == {}


def test_names_stay_within_the_campaign(environment):
    for name in ("Fen/crypt", "Coast/crypt", "Coast/cove"):
        prepare(environment, name, "add Wight")
    fen = opened(environment, prepare(environment, "Fen/ford", "add Ana side=party"))
    assert fen.do("again crypt").path.parent.name == "Fen"
    assert fen.do("start", "again cove").path.parent.name == "Fen"
    assert fen.order == ["Ana"]
    with pytest.raises(Refused, match="'Coast/crypt' or 'Fen/crypt'"):
        places.find_save(environment.saves, "crypt")
    assert places.find_save(environment.saves, "Coast/crypt").parent.name == "Coast"
    assert places.find_save(environment.saves, "ford").parent.name == "Fen"


@pytest.mark.parametrize(
    ("rules", "after_short", "after_long"),
    [("generic", 9, 20), ("degrees", 9, 20), ("pool", 9, 20), ("percentile", 9, 10)],
)
def test_what_a_rest_heals(environment, rules, after_short, after_long):
    fight = Fight.new(environment, rules, "add Ana side=party hp=9/20", "condition Ana dazed 3")
    assert (fight.do("rest short")["Ana"].sheet["hp"], fight.conditions("Ana")) == (after_short, [])
    assert fight.do("rest long")["Ana"].sheet["hp"] == after_long


def test_the_dead_do_not_rest_and_a_game_that_heals_nothing_says_so(environment):
    fight = Fight.new(environment, "generic", "add Ana x2 side=party hp=0/20", "condition a1 dead")
    assert [who.sheet["hp"] for who in fight.do("rest long").encounter.party] == [0, 20]
    slow = Fight.new(environment, "d6", "add Ana side=party wound=wounded", "rest long")
    assert slow["Ana"].sheet["wound"] == "wounded" and "heals nothing for Ana" in slow.said


def test_stuns_wear_off_in_d6(environment):
    fight = Fight.new(environment, "d6", "add Rix side=party strength=2D wound=stunned stuns=2")
    fight.do("condition Rix unconscious", "rest short")
    assert not (fight["Rix"].sheet.keys() & {"wound", "stuns"} or fight.conditions("Rix"))


def test_a_pack_says_what_a_rest_does(environment):
    (environment.home / "packs").mkdir(parents=True)
    (environment.home / "packs" / "grim.toml").write_text(
        'extends = "generic"\n'
        'triggers.sleep.heal = "1d4"\n'
        'triggers.breather = { when = "short_rest", heal = "health.lost / 2" }\n'
        "conditions.tired = { levels = true, at_long_rest = { level = -1 } }\n"
    )
    fight = Fight.new(environment, "grim", "add Ana side=party hp=4/20")
    assert fight.do("condition Ana tired level=2", "rest short")["Ana"].sheet["hp"] == 12
    ana = fight.do("rest long rolls=3")["Ana"]
    assert (ana.sheet["hp"], ana.conditions[0].level) == (15, 1)


@pytest.mark.parametrize("rest", ["rest short", "rest long"])
def test_in_5e_whoever_rests_gets_up(environment, rest):
    fight = Fight.new(environment, "5e", "add Ana side=party hp=20", "damage Ana 20", "heal Ana 5")
    assert "prone" in fight.conditions("Ana")
    assert fight.do(rest).conditions("Ana") == []


def test_the_xp_of_a_foe_in_disguise_is_for_the_gm_alone(environment):
    lines = ("add Ana side=party", "add Green hag shown_as=Beggar", "start", "flee Green", "end")
    entry = Fight.new(environment, "5e", *lines).last
    assert "700 XP" in entry.text and "XP" not in public_words(entry)
