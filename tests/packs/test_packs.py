import re
import shlex

import pytest

from tests.storage.samples import DOCS, blocks, write
from tests.support import Fight
from tracker import games
from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.packs.reading import (
    load,
    load_actions,
    load_conditions,
    load_effects,
    load_fields,
    load_scores,
    load_tables,
)
from tracker.packs.reading.checker import SHAPES
from tracker.session import demos
from tracker.session.session import Session
from tracker.storage.packs import pack_copy
from tracker.views import rulebook

NEW_GAME, EXTENSION = blocks("house-packs.md", "toml")


@pytest.fixture
def house(environment):
    def load(text, name="house"):
        write(environment.packs.folder / f"{name}.toml", text)
        return environment.packs.game(name, afresh=True).pack

    return load


def marked(pack, table):
    return [row.name for row in pack.tables[table].rows if row.stand_in]


def test_the_manuals_new_game_plays_as_printed(house, tracker):
    house(NEW_GAME, "lantern")
    printed = blocks("house-packs.md", "console")[0].splitlines()
    results = [tracker(*shlex.split(line)[2:]) for line in printed if line.startswith("$")]
    assert [code for code, _, _ in results] == [0, 0, 0]
    assert results[-1][1].splitlines() == printed[-2:]
    assert len(NEW_GAME.splitlines()) <= 42


def test_the_manuals_extension_plays(house, environment):
    pack = house(EXTENSION)
    assert (pack.tables["weapons"].names, marked(pack, "motion")) == (("dagger", "hatchet"), [])
    fight = Fight.new(
        environment, "house", "add Derek skill=4", "add Raider", "condition Derek winded"
    )
    fight.do("shoot Derek Raider weapon=hatchet range=3 motion=moving footing=mud rolls=99")
    stack = {line.label: line.value for line in fight.last.stack}
    assert (stack["motion"], stack["footing"], stack["winded"]) == (-5, -3, -2)


def test_the_references_examples_make_one_pack_that_plays(house, environment):
    assert not house("\n".join(blocks("pack-keys.md", "toml"))).doubts
    fight = Fight.new(environment, "house", "add Ada str=3", "add Orc hp=20 ac=10 str=1")
    assert "12 against 11" in fight.do("shove Ada Orc run=2 rolls=7").said
    fight.do("damage Orc 2 fire rolls=5")
    assert [held.name for held in fight["Orc"].conditions] == ["prone", "burning"]
    fight.do("attack Orc Ada ac=20 bonus=0 damage=1 footing=mud rolls=2")
    stack = {line.label: line.value for line in fight.last.stack}
    assert (stack["Footing"], stack["burning"]) == (-2, -2)


def test_the_manual_lists_every_key():
    page = set(re.findall(r"`([a-z_]+)`", (DOCS / "pack-keys.md").read_text("utf-8")))
    page |= set(re.findall(r"(?m)^([a-z_]+)[. ]", "".join(blocks("pack-keys.md", "toml"))))
    tables = (
        *(load.SHAPES, load_fields._KEY_SHAPES, load_actions._ACTION_SHAPES, SHAPES),
        *(*load_actions._SETTING_SHAPES.values(), load_tables._GROUP_SHAPES),
        *(
            shapes
            for module in (
                load,
                load_conditions,
                load_effects,
                load_fields,
                load_scores,
                load_tables,
            )
            for name, shapes in vars(module).items()
            if name.endswith("_SHAPES") and name != "_NARROWER_SHAPES"
        ),
    )
    assert {key for table in tables for key in table} <= page


@pytest.mark.parametrize("game", games.names())
def test_a_copy_is_the_same_game_and_its_examples_work(environment, house, game):
    def body(name):
        lines = rulebook.page(environment.packs.game(name).pack)
        return [line for line in lines if line.kind != "heading"]

    path = pack_copy.start(environment.packs, game, None)
    assert body(path.stem) == body(game)
    pack = house(re.sub(r"(?m)^# (\[|\w+ = )", r"\1", path.read_text("utf-8")))
    assert Fight.demo(environment, "house").encounter.round == 1
    if game not in ("degrees", "percentile", "pool", "raises"):
        assert "footing" in [group.name for group in pack.groups(pack.default_action)]
    else:
        alone = house(path.read_text("utf-8").replace(f'extends = "{game}"', ""))
        assert (alone.base, alone.actions) == ("house", pack.actions)


def test_changed_figures_lose_their_mark(environment, house):
    parent = 'extends = "irongaard"\ntables.movements.stand_in = true\ninitiative.stand_in = true'
    write(environment.packs.folder / "unsure.toml", parent)
    top = 'extends = "unsure"\n'
    rows = 'rows = [{ name = "stationary", column = 1 }, { name = "run", column = %d }]'
    for change, expected in {
        rows % 4: ["stationary", "run"],
        rows % 3: [],
        rows % 4 + "\nstand_in = false": [],
        rows % 3 + "\nstand_in = true": ["stationary", "run"],
        'more = [{ name = "run", column = 3 }]': ["stationary"],
    }.items():
        assert marked(house(f"{top}[tables.movements]\n{change}"), "movements") == expected
    assert house(top).initiative.stand_in
    assert not house(top + 'initiative.dice = "d6"').initiative.stand_in


def test_more_finds_a_row_by_its_band(house):
    table = house('extends = "rhand"\ngroups.range.more = [{ up_to = 6, value = 30 }]').tables
    assert (table["range"].at(5).value, table["range"].at(5).stand_in) == (30, False)


def test_columns_can_be_named(house, environment):
    house('extends = "irongaard"\noptions.columns = ["still", "walk", "trot", "d", "e", "f"]')
    entry = demos.resolve(environment, "house.aim", [("rank", "veteran"), ("column", "trot")])
    assert sum(line.value for line in entry.stack if line.stack == "target") == 43


def test_every_mistake_is_reported_at_once(house):
    text = NEW_GAME
    for old, new in {
        "summary =": "sumary =",
        '"1-4"': '"1-3"',
        "roll = 4,": 'roll = "3-4", then = "mishap",',
        'against = "guard"': 'against = "gaurd"',
        'dice = "2d6"': 'dice = "2d6+"',
        "value = -1": "value = true",
    }.items():
        text = text.replace(old, new)
    with pytest.raises(Refused) as caught:
        house(text)
    assert [mistake.partition(": ")[0] for mistake in caught.value.mistakes] == [
        *("sumary", "tables.mishap.rows", "tables.lantern.rows", "groups.light.rows['dim'].value"),
        *("tables.mishap", "actions.strike.dice", "actions.strike.against"),
    ]
    for words in ("mean 'summary'", "no row for 4 ", "one row for 3", "mishap → lantern → mishap"):
        assert words in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("extends = 'rhnd'", "did you mean 'rhand'"),
        ("extends = 'house'", "circle: house → house"),
        ("extends = 'rhand'\ntables.wepons.more = [{name = 'x'}]", "mean 'tables.weapons'"),
        ("extends = 'rhand'\ntables.range.more = [{up_to = 1}]", "choose from groups.range"),
        ("extends = 'rhand'\ntables.weapons.more = 3", "more: expected a list of tables"),
        ("extends = 'rhand'\ntables.weapons.more = [{name = 'x'}]", r"\['x'\]: the key 'id' is"),
        ("extends = 'rhand'\ntables.odds.columns.value = 'text'", "cannot change it"),
        ("extends = 'rhand'\nsheet.skill.kind = 'text'", "cannot change it"),
        ("extends = 'rhand'\nactions.shoot.targets = 'none'", "cannot change it"),
        ("extends = 'rhand'\nactions.snipe.procedure = 'shoot'", "unknown procedure 'shoot'"),
        ("extends = 'd6'\nactions.toss.keys.range.kind = 'text'", "cannot change it"),
        ("extends = '5e'\nactions.cast.keys.kind.of_damage = false", "cannot change it"),
        ("extends = '5e'\nsheet.attacks.columns.kind.of_damage = false", "cannot change it"),
        ("extends = 'd6'\noptions.wild = 'of'", "did you mean 'off'"),
        ("extends = 'd6'\noption_values.wild = ['x']\noptions.wild = 'x'", "cannot change it"),
        ("extends = 'generic'\ngroups.High-Ground.rows = [{name = 'x'}]", "as high_ground"),
        ("extends = 'generic'\nactions.attack.keys.bonus.kind = 'list'", "its kind is int"),
        ("health = 'name'", "every combatant has this already"),
        ("sheet.x = {min = 3, max = 1}", "less than min"),
        ("sheet.x = {kind = 'text', default = 2020-01-01}", "sheet.x.default: expected text"),
        ("tables.t = {dice = '21d6', rows = [{roll = '21+'}]}", "at most 20 dice"),
        ("tables.t = {dice = 'd2', rows = [{roll = '1-3'}]}", "cannot roll all of 1–3"),
        ("tables.t = {dice = 'd2', columns.text = 'int', rows = [{roll = '1+'}]}", '"text"'),
        ("sheet.x = {table = 't', columns.a = {}}\ntables.t.rows = [{text = 'x'}]", "'name' is"),
        ("\n".join(f"sheet.f{n} = {{}}" for n in range(501)), "at most 500"),
        ("#" * 2**20 + "\n", "at most 1 MB"),
    ],
    ids=range(27),
)
def test_a_mistake_is_named(house, text, message):
    with pytest.raises(Refused, match=message):
        house(text)


@pytest.mark.parametrize("order", [range(40), range(39, -1, -1)])
def test_tables_lead_on_only_so_far(house, order):
    tables = (f"tables.t{n} = {{dice='d2', rows=[{{roll='1+', then='t{n + 1}'}}]}}" for n in order)
    with pytest.raises(Refused, match="more than 32 deep"):
        house("\n".join(tables))


def test_packs_in_a_circle_and_a_broken_parent(house, environment):
    write(environment.packs.folder / "other.toml", "extends = 'house'")
    with pytest.raises(Refused, match="house → other → house"):
        house("extends = 'other'")
    write(environment.packs.folder / "other.toml", "extends = 'd6'\npoint = 'x'")
    with pytest.raises(Refused, match=r"other\.toml: point"):
        house("extends = 'other'")


def test_a_broken_pack_troubles_nothing_else(environment, tracker):
    write(environment.packs.folder / "bad.toml", "[[[")
    write(environment.packs.folder / "good.toml", NEW_GAME)
    code, out, _ = tracker("rules")
    assert code == 0 and re.search(r"bad +broken", out) and "Lantern Watch" in out
    fight = Fight.demo(environment).do("good.strike Mara g1 rolls=12,2")
    assert fight.last.kind == "good.strike"


def test_an_open_encounter_switches_and_reads_afresh(environment):
    fight, path = Fight.demo(environment), environment.packs.folder / "house.toml"
    text = "extends = 'generic'\ngroups.cover.more = [{ name = 'half', value = %d }]"
    for value in (3, 4):
        write(path, text % value)
        fight.do("rules house", "attack Mara g1 cover=half rolls=2")
        assert fight.last.outcome["target"] == 13 + value
    write(path, "[[[")
    with pytest.raises(Refused, match="not valid TOML"):
        fight.do("rules house")
    assert fight.do(*["undo"] * 4).session.game.pack.name == "generic"


def test_switching_games_and_back_loses_no_field(environment):
    fight = Fight.demo(environment, "d6")
    before = fight.encounter
    for game in (*games.names(), "d6"):
        fight.do(f"rules {game}").resume()
    assert fight.encounter == before


@pytest.mark.parametrize(("text", "game"), [(EXTENSION, "Rhand"), (NEW_GAME, "Generic")], ids="ab")
def test_a_save_opens_without_its_pack(house, environment, tmp_path, text, game):
    house(text)
    fight = Fight.new(environment, "house", "add Wren grit=9 skill=2", "start")
    fight.session.close()
    elsewhere = Environment(tmp_path / "bare", environment.saves)
    session = Session.open(elsewhere, fight.path)
    assert session.encounter == fight.encounter
    assert session.notice == f"The pack 'house' is not on this machine: playing by {game}."
    session.close()
    write(elsewhere.packs.folder / "house.toml", "pont = 1\nnme = 2")
    assert "did you mean 'point'" in Session.open(elsewhere, fight.path).notice
