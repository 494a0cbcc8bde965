"""What happens when two things have one name, or a value does not fit its field."""

import json
import re
from pathlib import Path

import pytest

from tests.storage.samples import write
from tests.support import Fight, gm_screen_for, on_screen, opened, request_of, showing
from tracker import games
from tracker.commands.roster import imports
from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.model.request import Pace
from tracker.session.session import Session
from tracker.views import json_data

RELEASED = Path(__file__).parent / "format-2" / "own-names"


def with_pack(environment, name, text):
    write(environment.home / "packs" / f"{name}.toml", text)
    return Environment(environment.home, environment.saves, environment.random, environment.clock)


def as_json(fight, name):
    return json_data.of_combatant(fight.encounter, fight.session.game, fight[name])


@pytest.mark.parametrize("name", ["pool", "5e", "generic", "rhand"])
def test_a_house_pack_replaces_the_bundled_game_of_its_name(environment, tracker, name):
    text = 'name = "Mine"\nsheet.armour.kind = "text"\nactions.hit = { dice = "d4", against = 2 }'
    own = with_pack(environment, name, text)
    fight = Fight.new(own, name, "add A armour=silk", "hit A rolls=3").resume()
    assert f"Your pack {name} replaces the bundled game" in fight.session.notice
    assert fight.session.game.pack.title == "Mine" and not fight.session.library.items
    assert "a sound pack, Mine" in tracker("check", name)[1]
    assert tracker("rules")[2] == ""
    fight.session.close()
    (own.packs.folder / f"{name}.toml").unlink()
    assert json.loads(tracker("show", fight.path, "--json")[1])["combatants"][0]["armour"] == "silk"


def test_a_house_pack_may_extend_the_game_whose_name_it_has(environment):
    own = with_pack(environment, "rhand", 'extends = "rhand"\nconditions.winded = { roll = -2 }')
    fight = Fight.demo(own, "rhand").do("condition Derek winded", "shoot Derek range=9 rolls=99")
    assert ("winded", -2) in [(line.label, line.value) for line in fight.last.stack]
    with pytest.raises(Refused, match="this game's rules depend on this"):
        with_pack(environment, "d6", 'extends = "d6"\nsheet.dodge.kind = "text"').packs.game("d6")


@pytest.mark.parametrize("name", ["generic", "d6"])
def test_a_broken_house_pack_leaves_the_bundled_game_to_play_by(environment, name):
    path = Fight.demo(environment, name).resume().path
    title = environment.packs.game(name).pack.title
    session = Session.read(with_pack(environment, name, "[[["), path)
    assert session.game.pack.title == title and "is broken" in session.notice


async def test_the_list_of_encounters_opens_though_the_default_game_is_broken(environment):
    own = with_pack(environment, "generic", "[[[")
    async with showing(gm_screen_for(own, None)) as screen:
        assert "is broken" in screen.text and "new" in screen.text


def test_a_bare_word_is_a_command_or_else_an_action_of_the_game(environment):
    actions = (f'actions.{x} = {{ dice = "d6", against = 3 }}' for x in ("erase", "hide", "jab"))
    fight = Fight.new(with_pack(environment, "mine", "\n".join(actions)), "mine", "add A", "add B")
    kinds = [fight.do(line).last.kind for line in ("hide A", "mine.hide A", "jab A", "fumble A")]
    assert kinds == ["hide", "mine.hide", "mine.jab", "utaemia.fumble"]
    with pytest.raises(Refused, match=r"For the game's action, write mine\.erase"):
        fight.do("erase A")
    with pytest.raises(Refused, match=r"this game has no grenade: borrow one, as d6\.grenade"):
        fight.do("grenade A B")


MISFITS = """rules = "d6"
[[creature]]
name = "Droid"
strength = "vast"
times_treated = "twice"
stuns = -3
weapons = [{ name = "prod", damage = "3D", short = "near" }]
"""


async def test_a_stored_value_that_does_not_fit_is_kept_and_shown_as_text(environment):
    write(environment.home / "library" / "droid.toml", MISFITS)
    fight = Fight.new(environment, "d6", "add Droid")
    assert "'vast'" in fight.said and "It is kept as text." in fight.said
    async with on_screen(fight.resume()) as screen:
        for words in ("Strength vast", "Stuns −3"):
            assert words in screen.text
        assert re.search(r"prod +3D +near", screen.text)


def test_the_rule_that_needs_it_asks_and_nothing_is_written_over(environment):
    write(environment.home / "library" / "droid.toml", MISFITS)
    fight = Fight.new(environment, "d6", "add Droid", "add Ana")
    request = request_of(fight.session, "d6.damage Ana Droid damage=4D")
    assert fight.session.rehearse(request, Pace.ROLL_THE_REST).pending.label == "Droid's Strength"
    fight.do("d6.damage Ana Droid damage=4D strength=2D rolls=12,7", "medpac Ana Droid skill=4D")
    sheet = fight["Droid"].sheet
    assert (sheet["strength"], sheet["old_strength"]) == ("2D", "vast")
    assert (sheet["times_treated"], sheet["old_times_treated"]) == (1, "twice")
    assert fight.do("set Droid weapons.prod.long=9")["Droid"].sheet["weapons"][0]["short"] == "near"
    with pytest.raises(Refused, match="cannot read the dice 'vast'"):
        fight.do("set Ana strength=vast")


def test_hit_points_that_are_text_stay_so_and_the_damage_meanwhile_counts(environment):
    fight = Fight.new(environment, "generic", "add Imp hp=7")
    fight.session.close()
    write(fight.path, fight.path.read_text("utf-8").replace("\nhp = 7", '\nhp = "lots"', 1))
    assert "Imp's HP should be a whole number, not 'lots'" in fight.resume().session.notice
    assert fight.do("damage Imp 3", "set Imp ac=12")["Imp"].sheet["hp"] == "lots"
    assert fight.do("set Imp hp=7")["Imp"].sheet == {"hp": 4, "max_hp": 7, "ac": 12}


@pytest.fixture
def cantina(environment):
    """Release 2.0 wrote these. The pack has an `act`, a `cover`, a `scale` and a `difficulty`."""
    write(environment.home / "library" / "rough.toml", (RELEASED / "library.toml").read_bytes())
    own = with_pack(environment, "cantina", (RELEASED / "pack.toml").read_bytes())
    return opened(own, write(own.saves / "cantina.toml", (RELEASED / "save.toml").read_bytes()))


def test_a_packs_names_that_the_game_needs_are_renamed_and_it_is_said(cantina, tracker):
    said = "write house_act, house_cover, house_scale and house_difficulty."
    assert said in cantina.session.notice and said in tracker("check", "cantina")[1]
    assert cantina.session.game.pack.default_action == "house_act"
    assert cantina.encounter.scene == {"house_cover": "table"}


@pytest.mark.parametrize("line", ["repeat Ana", "use swing Ana Rough", "house_act Ana Rough"])
def test_its_save_plays_on_with_the_same_sums(cantina, line):
    assert cantina.do(f"{line} rolls=6,5").said == cantina.session.log[5].text


def test_its_save_is_undone_redone_and_corrected(cantina):
    before = cantina.encounter
    assert cantina.do(*["undo"] * 5)["Rough"].sheet["house_scale"] == "d6"
    assert cantina.do(*["undo"] * 3).resume().order == []
    assert cantina.do(*["redo"] * 8).resume().encounter == before
    cantina.do("amend 2 add Rough house_scale=d6 weapons.bottle.house_difficulty=4")
    assert "14 against 7" in cantina.session.log[7].text


def test_its_party_is_brought_into_another_fight_under_the_new_names(cantina):
    sheet = Fight.new(cantina.environment, "cantina", "party cantina")["Ana"].sheet
    assert sheet == cantina["Ana"].sheet and sheet["house_scale"] == "d8"


def test_its_library_follows(cantina):
    sheet = cantina.do("add Rough")["Rough 2"].sheet
    assert (sheet["house_scale"], sheet["weapons"][0]["house_difficulty"]) == ("d10", 1)
    assert "scale" not in sheet


def test_its_save_is_imported_and_its_library_checked(cantina, tracker):
    fight = Fight.new(cantina.environment, "cantina", f'import "{cantina.path}"')
    assert fight["Rough"].sheet["house_scale"] == "d10"
    library = fight.environment.home / "library" / "rough.toml"
    assert tracker("check", library, "--rules", "cantina")[0] == 0


def test_its_save_reads_the_same_when_pasted(cantina):
    game, library = cantina.session.game, cantina.session.library
    text = (RELEASED / "save.toml").read_text("utf-8")
    pasted = imports.read_pasted(text, game, library).creatures
    assert [each.get("house_scale") for each in pasted] == ["d8", "d10"]
    from_file = imports.read(RELEASED / "save.toml", game, library, imports.Options())
    assert pasted == from_file.creatures


def test_a_pack_that_extends_it_follows(cantina):
    text = 'extends = "cantina"\nsheet.scale.default = "d12"\nactions.shove = { like = "act" }'
    pack = with_pack(cantina.environment, "bar", text).packs.game("bar").pack
    assert (pack.sheet["house_scale"].default, pack.sheet["scale"].default) == ("d12", "character")
    assert pack.actions["shove"].rule == pack.actions["house_act"].rule


@pytest.mark.parametrize("value", ["5", "fire", "a bit", "007"])
def test_fields_called_like_the_new_ones(environment, value):
    names = ("resist", "immune", "vulnerable", "counters", "counter", "levels", "locations")
    fields = " ".join(f'{name}="{value}"' for name in names)
    fight = Fight.new(environment, "generic", f"add A hp=9 {fields}", "damage A 3", "counter A x 2")
    shown = as_json(fight.resume(), "A")
    assert {shown[name] for name in names} == {5 if value == "5" else value}
    assert (shown["hp"], shown["tracker:counters"]["x"]["now"]) == (6, 2)


def test_a_house_packs_own_columns_and_keys(environment):
    text = """
    extends = "generic"
    sheet.attacks.columns = { reach = {}, kind = { kind = "text" } }
    groups.kind = { actions = ["attack"], rows = [{ name = "fire", value = 1 }] }
    tables.loot = { dice = "d2", columns = { level = "text", pool = "int" }, rows = [
      { roll = "1-2", level = "a / b", pool = 3 },
    ] }
    actions.loot = { table = "loot" }
    """
    lines = ('add A attacks="Bow, +5, 1d6, 80, fire"', "add B hp=9 ac=5 resist=fire", "loot A")
    fight = Fight.new(with_pack(environment, "mine", text), "mine", *lines)
    assert list(fight["A"].sheet["attacks"][0].values())[3:] == [80, "fire"]
    assert fight.do("attack A B kind=fire rolls=9,6")["B"].sheet["hp"] == 3


def test_a_house_packs_column_comes_before_the_new_one(environment):
    own = with_pack(environment, "mine", 'extends = "generic"\nsheet.attacks.columns.reach = {}')
    fight = Fight.new(own, "mine", 'add A attacks="Bow, +5, 1d6, 80; Rod +1 1d4 5 cold"')
    assert [(each["reach"], each.get("kind")) for each in fight["A"].sheet["attacks"]] == [
        (80, None),
        (5, "cold"),
    ]


def test_a_house_packs_own_range_of_a_5e_weapon_stays_its_own(environment):
    own = with_pack(
        environment, "mine", 'extends = "5e"\nsheet.attacks.columns.range.kind = "text"'
    )
    fight = Fight.new(own, "mine", 'add A attacks="Bow, +5, 1d6, piercing, 80/320"')
    assert fight["A"].sheet["attacks"][0]["house_range"] == "80/320"


ZAP = 'actions.zap = { dice = "d20", against = 10 %s }\n'


@pytest.mark.parametrize(
    ("game", "name"),
    [("d6", "cover"), ("d6", "light"), ("d6", "through_cover"), ("5e", "class_features"),
     ("age-of-magic", "long_shots"), ("rhand", "blow_strokes")],
)  # fmt: skip
def test_a_house_packs_roll_table_with_a_name_that_the_game_has_since(environment, game, name):
    table = f'tables.{name} = {{ dice = "d4", rows = [{{ roll = "1-4", text = "Boom" }}] }}'
    text = f'extends = "{game}"\n' + ZAP % f', on_hit = "{name}"' + table
    own = with_pack(environment, "mine", text)
    assert "Boom" in Fight.new(own, "mine", "add A", "add B", "zap A B rolls=12,3").last.text
    assert own.packs.pack("mine").tables[name] == own.packs.pack(game).tables[name]


def test_a_house_packs_group_with_the_name_of_a_newer_table(environment):
    rows = '[{ name = "easy", value = 0 }, { name = "hard", value = -3 }]'
    group = f'groups.difficulty_levels = {{ actions = ["zap"], rows = {rows} }}'
    own = with_pack(environment, "mine", 'extends = "d6"\n' + ZAP % "" + group)
    fight = Fight.new(
        own, "mine", "add A", "add B", "zap A B house_difficulty_levels=hard rolls=12"
    )
    assert fight.last.outcome["total"] == 9


@pytest.mark.parametrize(
    ("game", "name"), [("d6", "listed_blasters"), ("d6", "scale_steps"), ("rhand", "blow_strokes")]
)
def test_a_house_packs_list_of_choices_with_the_name_of_a_newer_table(environment, game, name):
    table = f'tables.{name}.rows = [{{ name = "odd" }}, {{ name = "even" }}]'
    text = f'extends = "{game}"\nsheet.pick = {{ kind = "choice", table = "{name}" }}\n{table}'
    fight = Fight.new(with_pack(environment, "mine", text), "mine", "add A pick=ev")
    assert fight["A"].sheet["pick"] == "even"


def test_new_rows_for_a_games_own_table_stay_a_change_to_it(environment):
    row = '{ name = "zapper", damage = "9D", short = 1, medium = 2, long = 3 }'
    own = with_pack(environment, "mine", f'extends = "d6"\ntables.listed_blasters.rows = [{row}]')
    pack = own.packs.pack("mine")
    assert (pack.remarks, list(pack.tables["listed_blasters"].names)) == ((), ["zapper"])


ROLL = 'sheet.str = {}\nsheet.name2.kind = "text"\n[actions.a]\ndice = "d6"\nagainst = 3\n'


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (ROLL + 'damage = "d6 + stre"', "damage: unknown key or field 'stre': did you mean 'str'"),
        (ROLL + 'damage = "target.stre"', "did you mean 'target.str'"),
        (ROLL + 'damage = "name2 + 1"', "unknown key or field 'name2'"),
        (ROLL + 'add = ["margin"]', "unknown key or field 'margin'"),
        (ROLL + 'damage = "str / (2 - 2)"', "divides by zero"),
        (ROLL + 'damage = "str + 6 / (d4 - 1)"', "at some rolls, it divides by zero"),
        (ROLL + 'damage = "99999 * 99999 + str"', "at most 1,000,000,000"),
        (ROLL + f'damage = "{"(" * 50}1{")" * 50}"', "more than 32 deep"),
        (ROLL + 'damage = "1"\nkind = "fire"', "unknown kind of damage"),
        (ROLL + 'degrees = "usual"', "unknown set of degrees"),
        (ROLL + 'push = "2-5"', "only a `pool` can be pushed"),
        (ROLL + "located = true", "needs the pack's `locations`"),
        (ROLL + 'if_hit = { damage = 1, pool = "luck" }', "unknown pool"),
        (ROLL + 'keys.x.formula = "y"\nkeys.y.formula = "1"', "unknown key or field 'y'"),
        (ROLL.replace("3", '"d6 + 1"'), "is never rolled"),
        ('triggers.t = { when = "dawn" }', "unknown moment"),
        ('triggers.t = { when = "start", damage = "harm" }', "unknown key or field 'harm'"),
        ('triggers.t = { when = "start", test = "d6" }', "go together"),
        ('triggers.t = { when = "start", level = 1 }', "say which `condition`"),
        ('conditions.c.at_end = { then = "none" }', "unknown roll table"),
        ('conditions.c.edge = "luck"', "unknown value"),
        ('degrees.d.rows = [{ name = "a" }, { name = "b", margin = 0 }]', "first come"),
        ('degrees.d.rows = [{ name = "a", margin = 0 }, { name = "b", margin = -5 }]', "no margin"),
        ('counters.a.max = "counter.a"', "cannot depend on another"),
        ('wounds = "hurt"', "condition with `down_at`"),
        ("pools.hp = {}", "a pool brings its own"),
        ('map.grid = "hex"', "did you mean 'hexes'"),
        ("map.diagonal = 3", "from 1 to 2"),
        ("map.sizes.large = 0", "above 0"),
        ("map.sizes.large = 21", "20 cells across"),
        (ROLL + 'area = "cone 15"', 'needs targets = "many"'),
        (ROLL + 'targets = "many"\narea = "cone"', "a shape and a size"),
    ],
    ids=lambda value: value[-28:],
)
def test_check_finds_a_mistake_in_the_new_keys(environment, text, why):
    with pytest.raises(Refused, match=why):
        with_pack(environment, "mine", text).packs.game("mine")


@pytest.mark.parametrize("name", ["age-of-magic", "d6", "irongaard", "rhand", "utaemia"])
def test_a_pack_that_repeats_its_game_has_no_names_of_its_own(environment, name):
    whole = (games.folder(name) / "pack.toml").read_text("utf-8")
    packs = with_pack(environment, "mine", f'extends = "{name}"\n{whole}').packs
    mine, bundled = packs.pack("mine"), packs.pack(name)
    assert (mine.remarks, mine.sheet, mine.tables) == ((), bundled.sheet, bundled.tables)
