"""The forecast is the share of all possible rolls, each played through the real procedure."""

from collections import Counter, defaultdict

import pytest

from tests.support import Fight, odds_in_the_builder, request_of
from tracker import games
from tracker.dice import odds
from tracker.dice.rolling import DiceResult
from tracker.engine.run.events import Harmed
from tracker.engine.run.stops import Replay
from tracker.model.request import Pace
from tracker.session import running
from tracker.storage.files import disk
from tracker.views import json_data, results

# Nothing that follows one of these rolls depends on more than the rulings that it leads to.
DECIDED_BY_RULINGS = ("to hit", "location", "knockout", "shields", "general aim", "evasion")
DECIDED_BY_RULINGS += ("fumble chart", "direction (", "lower body", "area struck", "throw")
DECIDED_BY_RULINGS += (
    "Awareness",
    "Dexterity avoidance",
    "off-balance",
    "where it comes down",
    "initiative",
)


def fates(session, request, merge):
    """By name, the chance of each fate."""
    found = defaultdict(Counter)

    def run(draft):
        replay = Replay(exact=True)
        return running.run(request.with_draft(draft), session.scope, Pace.UNATTENDED, replay)

    def follow(share, draft, played):
        assert not played.refusal, played.refusal
        if played.finished:
            harmed = {e.who for e in played.events if isinstance(e, Harmed) and e.harm.amount}
            for who in played.encounter.combatants:
                fate = "hurt" if who.id in harmed else "unharmed"
                if (
                    session.game.pack.wounds
                    and who.conditions == played.start.by_id[who.id].conditions
                ):
                    fate = "unharmed"
                found[who.name]["down" if session.game.score.down(who) else fate] += share
            return
        step, branches = played.pending, {}
        spread = odds.spread(step.dice.terms)
        for shown, ways in spread.totals():
            if (part := share * ways / sum(spread.ways)) < 1e-9:
                continue
            further = draft.with_roll(step.key, DiceResult(shown, shown + step.dice.bonus))
            again, kind = run(further), shown
            if any(label in step.label for label in merge):
                kind = tuple(line.detail for line in again.lines if line.kind == "ruling")
            branches.setdefault(kind, [0, further, again])[0] += part
        for branch in branches.values():
            follow(*branch)

    follow(1.0, request.draft, run(request.draft))
    return found


QUICK = "attack:=d10+55 evasion:=60 coordination=0"
FRAIL = "set t1 strength=1 armour=0"
# The game, and its prompt lines with the action last.
CASES = [
    ("generic", "attack Mara g1"),
    ("generic", "temp g1 3; damage g1 1; attack Mara g1 cover=half edge=advantage"),
    ("generic", 'attack Mara g1 mod="damage -6 feeble" mod="+1d4 blessed"'),
    ("generic", "add Wisp ac=12; attack Mara Wisp"),
    ("generic", "damage g1 9; attack Mara g1"),
    ("generic", "area Ilse g1 damage=2d2+4 against=12"),
    ("generic", "irongaard.aim Mara g1 part=head"),
    ("generic", "set g1 resist=fire vulnerable=cold; attack Mara g1 kind=fire"),
    ("generic", "set g1 vulnerable=fire; area Ilse g1 damage=2d3 kind=fire"),
    ("generic", "set g1 immune=fire; attack Mara g1 kind=fire immune:=0"),
    (
        "generic",
        "condition g1 cursed when=harm hurts=d2; condition Mara sick edge=dis; attack Mara g1",
    ),
    ("generic", "condition g1 slow edge=disadvantage; area Ilse g1 damage=d4+5"),
    ("percentile", "set c1 hp=4 armour=1; attack Barnaby c1 damage=d2"),
    ("percentile", "attack Edith c1 dodges=yes edge=advantage damage=11"),
    ("degrees", "set Bone hp=9; attack Sorrel Bone"),
    ("degrees", "attack Sorrel Bone; set Bone hp=3; attack Sorrel Bone weapon=sling"),
    ("degrees", "area Wick k1 damage=2d4 kind=cold"),
    ("raises", "damage r1 13; attack Calla r1 rolls:=d6! damage=d2+8"),
    ("raises", "shoot Amos r1 rolls:=d4|d6 damage=d4!"),
    ("5e", "set Ana hp=7 resist=piercing; attack Troll Ana weapon=bite"),
    ("5e", "set z1 hp=4; attack Mage z1"),
    ("5e", "set Ana hp=9 ac=2; multiattack Troll Ana damage=d2+2 rolls:=d2+7"),
    ("5e", "set Ana hp=5; save Ana damage=2d4 dc=12"),
    ("5e", 'set Ana hp=11; cast Mage Ana with="magic missile"'),
    ("5e", "set Ana hp=3; act Troll Ana with=claw damage=d4"),
    ("5e", "set z1 hp=4; condition z1 lucky +1d2 edge=advantage; attack Mage z1 damage=d2+2"),
    ("5e", "set z1 hp=5; multiattack Troll z1 damage=d2+2 rolls:=d2+6"),
    ("5e", "add Grick; set Ana hp=7; multiattack Grick Ana damage=d2+2 rolls:=d3+16"),
    ("5e", 'set Ana hp=11 resist=force; cast Mage Ana with="magic missile" slot=3'),
    ("5e", 'set z1 hp=9; cast Mage z1 with="ice storm" cover=half damage_2:=d3 damage:=d2+7'),
    ("5e", 'set Ana hp=5; cast Mage Ana with="ice storm" damage_2:=d3 damage:=d2+5'),
    ("5e", "set Ana hp=3; condition Ana petrified; attack Troll Ana damage=d8"),
    ("pool", "damage Raider 2; attack Juno Raider"),
    ("age-of-magic", "throw Mara Bosun range=8 with=knife"),
    ("age-of-magic", "throw Mara l1 range=8 rating=14 damage_dice=1 dice=3"),
    ("age-of-magic", "throw Mara l1 range=8 margin:=3 rating=12"),
    ("age-of-magic", "throw Tomas l1 range=3 with=coin"),
    ("rhand", "shoot Derek Raider range=18"),
    ("rhand", 'damage Raider 12 rolls=99; shoot Derek Raider range=9 id=1 mod="damage +1d2 barbs"'),
    ("rhand", "shoot Ysolde s1 s2 range=30 formation=100 id=2 kv=90 shields=yes"),
    ("rhand", "shoot Ysolde s1 s2 range=30 formation=100 id=2 kv=90 member=s2"),
    ("d6", "shot Kessa t1 range=20 wild=off skill=3D damage=2D+4 armour=0"),
    (
        "d6",
        "set t1 stuns=1 wound=wounded; "
        "shot Kessa t1 range=9 wild=off dodge=2D skill=2D+2 damage=1D+9 armour=0",
    ),
    ("d6", "d6.damage Kessa t1 damage=1D+5 strength=0 armour=0"),
    ("d6", "d6.damage Kessa t1 damage=3D wild=off"),
    ("d6", f"{FRAIL}; shot Kessa t1 range=9 wild=off skill=2D damage=1D+4 stun=yes"),
    (
        "d6",
        f"{FRAIL}; shot Kessa t1 range=2 wild=off skill=1D+3 damage=2D+4 "
        "cover=quarter protection=flimsy-door",
    ),
    ("d6", f"{FRAIL}; melee Kessa t1 wild=off weapon=club skill=2D parry=2D own_strength=1"),
    (
        "d6",
        f"{FRAIL}; set Kessa strength=1; "
        "melee Kessa t1 wild=off weapon=lightsaber skill=3D+2 damage=1D+6",
    ),
    ("irongaard", "aim Brannoc g1 part=head"),
    ("irongaard", "aim Brannoc g1 part=left-arm defence=half"),
    ("irongaard", "damage g1 9; aim Sefa g1 distance=75"),
    ("irongaard", "multi Sefa g1 g2 distance=5 locate=once part=head damage=d2+6"),
    ("utaemia", "set r1 hp=9; attack Aldric r1 evasion:=70"),
    ("utaemia", "attack Aldric r1 attack:=d10 evasion:=d6+2"),
    ("utaemia", "set r1 hp=2; attack Aldric r1 attack:=5d2 evasion:=5 fumble=yes damage=d2"),
    ("utaemia", f"set r1 hp=2; fumble Aldric r1 {QUICK} damage=d4"),
    ("utaemia", f"fumble Aldric r1 {QUICK} attacking=no damage=d2"),
    ("utaemia", f"fumble Aldric Nerys {QUICK} damage=d2"),
]
# These harm nobody there and then.
IN_THEIR_GAMES_TESTS = {
    *(f"age-of-magic.{x}" for x in ("melee", "shoot", "take_aim", "grenado", "check")),
    *(f"age-of-magic.{x}" for x in ("first_aid", "shock", "recuperate")),
    *(f"d6.{x}" for x in ("melee", "full_dodge", "full_parry", "declare", "act")),
    *("d6.force_point", "d6.medpac", "rhand.melee", "rhand.dodge", "rhand.wound"),
    *("utaemia.hurl", "utaemia.morale", "utaemia.recover"),
}
HARMLESS = {"generic.check", "rhand.ready", "d6.skill", "d6.last", "d6.toss", "d6.throw_back"}
HARMLESS |= {f"d6.{x}" for x in ("full_dodge", "full_parry", "declare", "act", "force_point")}
HARMLESS |= {
    "5e.check",
    "5e.lair",
    "d6.medpac",
    "percentile.sanity",
    *(f"{x}.check" for x in ("percentile", "degrees", "raises", "pool")),
}


@pytest.fixture(autouse=True)
def _overrides_may_go_unused(monkeypatch):
    """They stand in for d100s here, on rows of the chart that may never come to those rolls."""
    monkeypatch.setattr("tracker.engine.play.perform._refuse_idle_overrides", lambda context: None)


def check(fight, line):
    session = fight.session
    request = request_of(session, line)
    prediction = odds_in_the_builder(session, line)
    throw_counts = "age-of-magic" in session.encounter.rules or "dodge=" in line
    merge = [label for label in DECIDED_BY_RULINGS if not (label == "throw" and throw_counts)]
    merge += ["attack", "dodge"] if session.encounter.rules == "percentile" else []
    counted = fates(session, request, merge)
    assert prediction.for_each
    assert prediction.for_each == prediction.forecasts
    for each in prediction.forecasts:
        shares = {fate: counted[each.who][fate] for fate in each.chances}
        assert each.chances == pytest.approx(shares, abs=1e-7) and not each.about, each.who
    return prediction.for_each, counted


@pytest.mark.parametrize(("rules", "script"), CASES, ids=[script for _, script in CASES])
@pytest.mark.exhaustive
def test_the_forecast_is_the_share_of_rolls(environment, rules, script):
    *before, line = script.split("; ")
    check(Fight.demo(environment, rules).do(*before), line)


# The real grenades have so many dice that their rolls cannot all be played.
SQUIB = """
extends = "d6"
options = { wild = "off" }
[tables.grenades]
rows = [{ name = "grenade", ranges = [10, 20, 40], radii = [1, 3], damage = ["1D+6", "1D"] }]
"""


@pytest.mark.parametrize(
    "script",
    [
        "grenade Ana Guard range=5",
        "place Ana 0,0; place Guard 0,6; place Clerk 3,8; grenade Ana Guard",
        "grenade Ana Guard range=9 skill=1D+5 dodge=1D+5",
        'grenade Ana Guard range=30 distances="Guard 1"',
    ],
)
@pytest.mark.exhaustive
def test_a_blast_is_forecast_for_all_whom_it_could_reach(environment, script):
    disk.write_text(environment.home / "packs" / "squib.toml", SQUIB)
    cast = (
        "add Ana side=party grenade=2D strength=1",
        "add Guard strength=1",
        "add Clerk strength=2",
    )
    *before, line = script.split("; ")
    prospects, counted = check(Fight.new(environment, "squib", *cast, *before), line)
    at_risk = {who for who, shares in counted.items() if shares["unharmed"] < 1 - 1e-6}
    assert "Guard" in at_risk and at_risk == {each.who for each in prospects}


def test_every_action_that_can_harm_has_a_case(environment):
    tried = {
        f"{rules}.{script.split('; ')[-1].split()[0].split('.')[-1]}" for rules, script in CASES
    }
    for rules in {rules for rules, _ in CASES} & set(games.names()):
        own = environment.packs.game(rules).pack.actions.values()
        actions = {f"{rules}.{each.name}" for each in own}
        assert actions - HARMLESS - IN_THEIR_GAMES_TESTS <= {*tried, "d6.grenade"}


GRIM = """
extends = "generic"
[conditions]
slain = { down = true }
[tables.grim]
dice = "d6"
rows = [
  { roll = "1-3", text = "a graze" },
  { roll = "4-5", text = "deep", on = "target", damage = "1d2" },
  { roll = 6, text = "worse", then = "worse" },
]
[tables.worse]
dice = "d4"
rows = [
  { roll = "1-3", text = "it slips", damage = 1 },
  { roll = 4, text = "slain", on = "target", condition = "slain" },
]
[actions.attack]
on_hit = "grim"
[actions.curse]
procedure = "table"
table = "grim"
targets = "one"
"""


@pytest.fixture
def grim(environment):
    disk.write_text(environment.home / "packs" / "grim.toml", GRIM)
    return Fight.new(
        environment, "grim", 'add Ann side=party hp=9 attacks="Pin +2 1d3"', "add Imp hp=4 ac=12"
    )


@pytest.mark.parametrize("line", ["attack Ann Imp", "curse Ann Imp", 'curse Ann Imp mod="+2 omen"'])
def test_a_house_packs_tables_count(grim, line):
    check(grim, line)


PIECES = """
extends = "generic"
locations = "body"
conditions.slain = { down = true }
tables.body = { dice = "d3", rows = [
  { roll = "1-2", name = "arm", points = 2 }, { roll = 3, name = "head", points = 3, down = true },
] }
triggers.tough = { when = "fall", test = "d4", needs = 4, heal = 9 }
degrees.cuts.rows = [
  { name = "deadly", margin = 4, on = "target", condition = "slain" },
  { name = "clean", margin = 1, extra = "margin" },
  { name = "graze", margin = -1, times = 0.5 },
  { name = "miss" },
]
[actions.cut]
dice = "d6"
opposed = { dice = "d4", ties = "target", stands = true }
degrees = "cuts"
damage = "max(d2, d3) * 2"
armour = "d2 - 1"
located = true
"""


@pytest.mark.parametrize("before", [(), ("cut Ann Imp rolls=1,4",)], ids=["rolled", "standing"])
@pytest.mark.exhaustive
def test_degrees_defences_locations_and_triggers_count(environment, before):
    disk.write_text(environment.home / "packs" / "pieces.toml", PIECES)
    check(
        Fight.new(environment, "pieces", "add Ann side=party", "add Imp hp=6", *before),
        "cut Ann Imp",
    )


def test_what_a_sheet_lacks_is_named_and_not_assumed(environment):
    session = Fight.demo(environment, "d6").do("add Guard").session
    shown = odds_in_the_builder(session, "shot Kessa Guard range=9")
    assert shown.for_each == (("Guard", "needs Guard's Strength"),)


def test_the_log_and_json_keep_the_odds_from_before_the_dice(environment):
    fight = Fight.new(
        environment, "generic", 'add Mara side=party attacks="Sword +5 1d8+3"', "add Imp hp=7 ac=15"
    )
    data = json_data.of_entry(fight.do("attack Mara Imp rolls=19,8").counted().resume().last)
    assert data["forecast"] == {"unharmed": 0.45, "hurt": 0.18984375, "down": 0.36015625}
    assert data["forecasts"] == [{"who": "Imp", **data["forecast"]}]
    assert fight.last.verdict[:3] == ("Hit", True, "24 against 15")
    assert results.effects_of(fight.last.verdict) == ["Imp takes 11: 7/7 → 0/7, down"]
