"""Reach, range, size and areas, as the map gives them."""

import pytest

from tests.support import Fight, lines_in_the_builder, on_screen
from tracker.engine.game.intent import Pointing, usual
from tracker.errors import Refused
from tracker.games.fifth_edition.reading import distances, prose, stat_block
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import data, monsters, spells


@pytest.fixture
def duel(environment):
    def made(foe, feet, *more):
        ana = f"add Ana side=party hp=200 ac=15 at={feet},0"
        return Fight.new(environment, "5e", f'add "{foe}" at=0,0', ana, *more)

    return made


def warnings(fight, line):
    return " ".join(x.label for x in lines_in_the_builder(fight, line) if x.kind == "warning")


@pytest.mark.parametrize(
    ("feet", "chance"), [(5, 0.25), (10, 0.5), (80, 0.5), (85, 0.25), (320, 0.25)]
)
def test_a_shot_by_its_range(duel, feet, chance):
    assert duel("Goblin", feet, "attack Goblin Ana weapon=shortbow").last.chance == chance


def test_past_long_range_it_is_refused_unless_the_gm_overrides_it(duel):
    fight, shot = duel("Goblin", 325), "attack Goblin Ana weapon=shortbow"
    with pytest.raises(Refused, match=r"325 ft away, and Shortbow reaches 320.*range:="):
        fight.do(shot)
    assert fight.do(f"{shot} range:=325").last.chance == 0.25 and fight.last.is_overruled
    assert fight.do(f"{shot} range:=30").last.chance == 0.5


def test_each_attack_of_several_minds_its_own_target(duel):
    fight = duel("Scout", 100, "add Bo side=party hp=9 ac=15 at=0,605")
    with pytest.raises(Refused, match="Bo is 605 ft away"):
        fight.do('multiattack Scout Ana,Bo routine="2 Longbow"')


def test_a_helpless_foe_beside_the_archer_spoils_nothing(duel):
    fight, shot = (
        duel("Goblin", 30, "add Bo side=party at=5,5"),
        "attack Goblin Ana weapon=shortbow",
    )
    assert fight.do(shot).last.chance == 0.25
    assert fight.do("condition Bo paralyzed", shot).last.chance == 0.5


@pytest.mark.parametrize(
    ("foe", "weapon", "furthest"),
    [
        ("Goblin", "scimitar", 5),
        ("Hill Giant", "greatclub", 15),
        ("Ancient Red Dragon", "tail", 30),
    ],
)
def test_a_blow_reaches_from_the_attackers_edge(duel, foe, weapon, furthest):
    line = f'attack "{foe}" Ana weapon={weapon}'
    assert warnings(duel(foe, furthest), line) == ""
    fight = duel(foe, furthest + 5)
    assert "out of a reach" in warnings(fight, line) and "toward" in fight.do(line).last.text
    assert warnings(fight, f"{line} near=yes") == ""


def test_a_javelin_is_thrown_at_one_out_of_reach_for_its_lesser_damage(duel):
    def thrown(feet):
        last = duel("Bugbear", feet, "attack Bugbear Ana weapon=javelin rolls=19").last
        return last.chance, last.rolls[-1].dice

    assert [thrown(5), thrown(30), thrown(35)] == [(0.5, "2d6+2"), (0.5, "d6+2"), (0.25, "d6+2")]


def test_a_weapon_on_a_sheet_has_the_srds_distances_or_its_own(duel):
    weapons = "Longbow +1, +4, 1d8; Glaive +4 1d10; Ray +4 1d6 40"
    fight = duel("Orc", 155, f'set Ana attacks="{weapons}"', "set Orc ac=15")
    assert fight.do("attack Ana Orc weapon=longbow rolls=1").last.chance == 0.25
    with pytest.raises(Refused, match="Ray reaches 40"):
        fight.do("attack Ana Orc weapon=ray")
    assert warnings(fight.do("place Ana 10,10"), "attack Ana Orc weapon=glaive") == ""


def test_the_table_of_weapons_agrees_with_the_srd():
    for weapon in data.weapons():
        ranges = weapon.get("throw_range") or weapon["range"]
        reach, found = distances.of_a_weapon(weapon["name"])
        assert found == ((ranges["normal"], ranges["long"]) if "long" in ranges else ()), weapon
        assert (reach == 10) == any(x["index"] == "reach" for x in weapon["properties"])


def test_one_who_is_enlarged_takes_up_more(duel):
    fight = duel("Orc", 10)
    fight.do('cast Ana Orc with="Enlarge/Reduce" option=enlarge dc=30')
    assert fight.session.game.ground.distance(fight["Orc"], fight["Ana"]) == 5


def test_a_spell_has_its_range(duel):
    fight = duel("Mage", 125)
    with pytest.raises(Refused, match="Fire Bolt reaches 120"):
        fight.do('cast Mage Ana with="Fire Bolt"')
    assert "out of a range of 30" in warnings(fight, "cast Mage Ana with=Suggestion")
    assert "out of a reach of 5" in warnings(fight, 'cast Mage Ana with="Shocking Grasp"')
    assert "155 ft away, out of a range of 150" in warnings(
        fight, "cast Mage with=Fireball aim=155,0"
    )
    assert "out of a" not in warnings(fight, 'cast Mage Ana with="Spiritual Weapon"')


@pytest.mark.parametrize(
    ("feet", "weapon"), [(35, "Scimitar"), (40, "Shortbow"), (400, "Scimitar")]
)
def test_the_usual_attack_is_a_shot_where_no_move_would_reach(duel, feet, weapon):
    fight = duel("Goblin", feet)
    found = usual(fight.session.game, fight.encounter, Pointing(fight["Goblin"]))
    assert found.what.values == {"weapon": weapon}


def opened_by_r(fight, name, **pointing):
    what = usual(fight.session.game, fight.encounter, Pointing(fight[name], **pointing)).what
    return what.action, *what.values.values()


@pytest.mark.parametrize(
    ("foe", "feet", "opened"),
    [
        ("Mage", 5, ("attack", "Dagger")),
        ("Mage", 10, ("cast", "Fire bolt")),
        ("Mage", 50, ("cast", "Fire bolt")),
        ("Mage", 200, ("cast", "Fire bolt")),
        ("Priest", 20, ("cast", "Sacred flame")),
        ("Spirit Naga", 20, ("attack", "Bite")),
        ("Cult Fanatic", 20, ("multiattack",)),
    ],
)
def test_a_stronger_cantrip_is_usual_while_no_foe_is_within_reach(duel, foe, feet, opened):
    assert opened_by_r(duel(foe, feet), foe) == opened


def test_off_the_map_a_mage_casts_its_cantrip_but_reacts_with_its_dagger(play):
    fight = play("5e", "add Mage", "add Ana side=party hp=9")
    assert opened_by_r(fight, "Mage") == ("cast", "Fire bolt")
    assert opened_by_r(fight, "Mage", reacting=True) == ("attack", "Dagger")


@pytest.mark.parametrize(
    ("sheet", "opened"),
    [
        ('spells="Fire Bolt"', ("cast", "Fire Bolt")),
        ('spells="Light, Fireball, Poison Spray, Fire Bolt"', ("cast", "Fire Bolt")),
        ('spells="Light, Magic Missile"', ("attack",)),
        ('spells="Fire Bolt" attacks="Dagger +5 1d4+2"', ("attack",)),
    ],
)
def test_a_character_without_a_weapon_usually_casts_its_attack_cantrip(play, sheet, opened):
    fight = play("5e", f"add Dee side=party class=wizard level=5 int=18 {sheet}", "add Orc")
    assert opened_by_r(fight, "Dee") == opened


async def test_a_horde_of_casters_casts_its_cantrip(environment):
    fight = Fight.new(environment, "5e", "add Acolyte x2 init=9", "add Ana side=party hp=99 init=1")
    async with on_screen(fight.do("start")) as screen:
        await screen.type("*")
        assert "Cast: Acolyte ×2 → Ana" in screen.text


async def test_r_casts_the_cantrip(environment):
    dee = 'add Dee side=party class=wizard level=5 int=18 spells="Fire Bolt" init=20'
    fight = Fight.new(environment, "5e", dee, "add Orc init=1", "start")
    async with on_screen(fight) as screen:
        await screen.type("r")
        assert "Fire Bolt: Dee → Orc" in screen.text


@pytest.mark.parametrize(
    ("text", "template", "feet", "picks"),
    [
        ("It exhales fire in a 30-foot cone. Each creature in that area", "cone 30", 0, "all"),
        ("It exhales acid in a 90-foot line that is 10 feet wide. Each", "line 90 10", 0, "all"),
        ("It spits acid in a line that is 30 ft. long and 5 ft. wide. Each", "line 30 5", 0, "all"),
        ("Each creature of its choice that is within 120 feet of it", "around 120", 0, "foes"),
        ("It hurls a bolt at a point it can see within 500 feet of it. Each creature within 10 "
         "feet of that point", "circle 10", 500, "all"),
    ],
)  # fmt: skip
def test_an_area_is_read_from_its_text(text, template, feet, picks):
    found = prose.read("It", f"{text} must make a DC 12 Dexterity saving throw.").coverage
    assert (str(found.template), found.range, found.picks) == (template, feet, picks)


def test_an_area_is_read_as_2024_words_it():
    text = "Dexterity Saving Throw: DC 18, each creature in a 60-foot-long, 5-foot-wide Line."
    found = prose.read("It", f"{text} Failure: 54 (12d8) Acid damage.")
    assert str(found.coverage.template) == "line 60 5"


def test_every_breath_has_a_shape_and_every_shot_a_range():
    blocks = [stat_block.read(monsters.entry(each).get) for each in data.monsters()]
    abilities = [each for block in blocks for each in block.abilities]
    breaths = [each for each in abilities if "Breath" in each.name and each.save]
    shots = [each for each in abilities if each.attack and not each.attack.melee]
    assert len(breaths) > 60 and len(shots) > 40
    assert [x.text for x in breaths if not (x.coverage and x.coverage.template)] == []
    assert [x.text for x in shots if not x.attack.ranges] == []


@pytest.mark.parametrize(
    ("spell", "slot", "template"),
    [
        ("Fireball", 3, "circle 20"),
        ("Thunderwave", 1, "line 15 15"),
        ("Flame Strike", 5, "circle 10"),
        ("Fog Cloud", 3, "circle 60"),
        ("Wall of Fire", 4, "wall 60"),
        ("Disintegrate", 6, None),
        ("Spirit Guardians", 3, None),
    ],
)
def test_the_shape_of_a_spell(environment, spell, slot, template):
    found = spells.ability(environment.packs.pack("5e"), spell, Caster(), slot).coverage
    assert (found and str(found.template)) == template


def test_a_breath_catches_the_dying_and_the_hidden_but_not_the_dead(duel):
    others = ("add Bo side=party hp=9 at=20,5", "add Orc x2", "place o1 25,0", "place o2 30,5")
    fight = duel("Young Red Dragon", 15, *others, "damage Bo 9", "damage o1 99", "hide o2")
    fight.do("add Cy side=party hp=9 at=40,0", 'act Young with="Fire Breath" aim=Ana')
    assert sorted(fight.last.target_names) == ["Ana", "Bo", "Orc 2"]


def test_a_zone_lies_where_it_was_aimed_and_acts_on_one_who_walks_in(duel):
    fight = duel("Mage", 60, "initiative 20 1", "start", "cast Mage with=Web aim=30,0")
    assert not fight["Ana"].has("Web") and fight.encounter.blast is None
    fight.resume().do("move Ana west 20 rolls=1")
    assert fight["Ana"].has("restrained")
    assert not fight.do("place Ana 45,0")["Ana"].has("Web")


def test_an_aura_reaches_from_its_bearers_edge(duel):
    assert duel("Balor", 10)["Ana"].has("Fire Aura") and not duel("Balor", 15)["Ana"].has(
        "Fire Aura"
    )


def test_a_push_ends_on_a_square(duel):
    fight = duel("Mage", 5, "place Ana 5,5", "cast Mage with=Thunderwave aim=Ana rolls=2,1")
    assert fight["Ana"].position == (15, 15)


def test_a_stray_bonus_is_not_taken_for_a_range(duel):
    with pytest.raises(Refused, match="attacks"):
        duel("Orc", 5, 'set Ana attacks="Sword +5 1d8 +10"')


@pytest.mark.parametrize(("feet", "routine"), [(5, "2 Shortsword"), (100, "2 Longbow")])
def test_a_multiattack_starts_with_a_routine_that_reaches(duel, feet, routine):
    fight = duel("Scout", feet)
    found = usual(fight.session.game, fight.encounter, Pointing(fight["Scout"]))
    lines = {each.key: each.detail for each in lines_in_the_builder(fight, "multiattack Scout Ana")}
    assert (found.what.action, lines["routine"]) == ("multiattack", routine)


def test_a_conjured_weapon_strikes_from_beside_its_target(duel):
    fight = duel("Priest", 40, "condition Ana prone", 'cast Priest Ana with="Spiritual Weapon"')
    assert fight.last.rolls[0].dice.startswith("2d20kh1")


def test_an_ally_who_was_caught_is_not_the_next_target(duel):
    fight = duel(
        "Mage", 50, "add Orc at=55,0 hp=99", "add Bo side=party hp=1 at=60,0", "remove Ana"
    )
    fight.do("add Cy side=party hp=9 at=0,90", "cast Mage with=Fireball aim=Bo")
    found = usual(fight.session.game, fight.encounter, Pointing(fight["Mage"]))
    assert [who.name for who in found.targets] == ["Cy"]


def test_one_who_is_caught_while_crossing_a_web_stays_in_it(duel):
    fight = duel("Mage", 60, "initiative 20 1", "start", "cast Mage with=Web aim=30,0")
    ana = fight.do("move Ana toward Mage rolls=1")["Ana"]
    assert ana.position == (40, 0) and ana.has("restrained")
    assert fight.do("undo", "move Ana toward Mage rolls=20")["Ana"].position == (5, 0)


def test_a_countered_spell_leaves_no_blast(duel):
    fight = duel("Mage", 50, "set Ana class=wizard level=5 int=16", "start")
    assert fight.do("cast Mage with=Fireball aim=Ana react=counterspell").encounter.blast is None
    assert "countered" in fight.last.text


def test_a_move_past_its_speed_is_pointed_out(duel):
    fight = duel("Goblin", 100, "start")
    assert "speed" not in fight.do("move Goblin east 30").last.text
    assert "speed of 30 ft" in fight.do("move Goblin east 35").last.text
    assert "no speed" in fight.do("condition Goblin paralyzed", "move Goblin east 5").last.text
