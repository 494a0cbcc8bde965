"""What the simulated do, as the log of the same fight in a session tells it."""

import pytest

from tests.playing import UnsavedFight
from tests.simulation.fights import simulated, through_the_session
from tracker import games
from tracker.errors import Refused
from tracker.simulation import account, plan

TOUGH = "add Ana side=party hp=300 ac=12 init=1 level=9"


@pytest.fixture
def told(play, shared_environment):
    """The entries of one fight."""

    def tell(rules, *lines, targets="random", number=0):
        simulation = simulated(play(rules, *lines), targets)
        return list(through_the_session(shared_environment, simulation, number)[1])

    return tell


def by(log, name):
    return [entry for entry in log if entry.actor_name == name and "." in entry.kind]


def using(log, name):
    return [entry.using for entry in by(log, name)]


def notes(fight):
    found = account.of(simulated(fight), whole=True)
    return found.assumed, [*found.warnings, *found.not_played]


def test_it_takes_the_most_telling_weapon_wherever_that_stands(told):
    ana = 'add Ana side=party hp=30 ac=18 attacks="Knife +5 d4; Axe +5 d12; Club +5 d6"'
    assert set(using(told("generic", ana, 'add "Bridge troll"'), "Ana")) == {"Axe"}


def test_what_a_foe_is_immune_to_is_not_telling(told):
    ana = 'add Ana side=party hp=60 ac=18 attacks="Torch +9 3d8 fire; Club +5 d6 bludgeoning"'
    assert set(using(told("degrees", ana, 'add "Kiln imp"'), "Ana")) == {"Club"}


@pytest.mark.parametrize(("targets", "first"), [("weakest", "Bo"), ("strongest", "Cy")])
def test_the_rule_for_targets_goes_by_the_health_that_is_left(told, targets, first):
    party = (f"add {name} side=party ac=10 hp={hp}" for name, hp in (("Ana", 9), ("Cy", 12)))
    lines = (*party, "add Bo side=party ac=10 hp=99", "damage Bo 96", "add Owlbear")
    assert by(told("5e", *lines, targets=targets), "Owlbear")[0].target_names == (first,)


def test_each_attack_of_a_routine_has_its_target_chosen_afresh(told):
    log = told("5e", "add Owlbear init=20", "add Frog x3 side=frogs ac=1", targets="weakest")
    first_turn = [entry.target_names for entry in by(log, "Owlbear") if entry.round == 1]
    assert first_turn == [("Frog 1",), ("Frog 2",)]


def test_a_breath_is_used_whenever_it_has_come_back(told):
    log = told("5e", 'add "Young Red Dragon" init=20', TOUGH, TOUGH.replace("Ana", "Bo"))
    came_back = sum("Fire Breath is back" in entry.text for entry in log)
    breaths = [x for x in by(log, "Young Red Dragon") if x.using == "Fire Breath"]
    assert len(breaths) == 1 + came_back > 1
    assert set(breaths[0].target_names) == {"Ana", "Bo"}


@pytest.mark.parametrize(("damage", "wanted"), [("d8+1", "Sling"), ("3d8", "Bomb")])
def test_what_is_limited_is_used_only_where_it_pays(told, damage, wanted):
    ana = f'add Ana side=party hp=90 ac=20 attacks="Bomb +5 {damage}; Sling +5 d8"'
    log = told("generic", ana, "counter Ana bombs 2 for=Bomb", 'add "Bridge troll" hp=120')
    assert using(log, "Ana")[:2] == [wanted] * 2
    assert set(using(log, "Ana")[2:]) == {"Sling"}


def test_legendary_actions_follow_others_turns_and_run_out(told):
    party = [TOUGH.replace("Ana", name) for name in ("Ana", "Bo", "Cy", "Dee")]
    log = told("5e", 'add "Adult Red Dragon" init=20', *party)
    first_round = [x.using for x in by(log, "Adult Red Dragon") if x.round == 1]
    assert first_round[0] == "Fire Breath"
    assert first_round[1:] in (["Tail Attack"] * 3, ["Wing Attack", "Tail Attack"])


def test_a_fallen_ally_is_healed_and_the_action_is_still_taken(told):
    cleric = 'add Cy side=party class=cleric level=3 hp=30 wis=16 init=20 spells="Healing Word"'
    log = told("5e", cleric, "add Bo side=party level=1 hp=8 init=2", "add Ogre", "damage Bo 8")
    assert [(x.using, x.target_names) for x in by(log, "Cy")[:2]] == [
        ("Healing Word", ("Bo",)),
        ("~attack", ("Ogre",)),
    ]


def test_reactions_and_features_for_a_hit_are_taken(told):
    paladin = 'add Ana side=party class=paladin level=5 hp=90 ac=14 attacks="Maul +7 2d6+4"'
    story = " ".join(x.text for n in range(3) for x in told("5e", paladin, "add Knight", number=n))
    assert "adds Divine Smite" in story and "reacts with Parry" in story


def test_a_barbarian_rages_and_a_fighter_surges(told):
    sheet = 'side=party level=3 hp=40 ac=16 attacks="Axe +5 d12+3"'
    log = told(
        "5e", f"add Ana class=barbarian {sheet}", f"add Bo class=fighter {sheet}", "add Troll"
    )
    assert using(log, "Ana")[:2] == ["Rage", "Axe"]
    assert [x.using for x in by(log, "Bo") if x.round == 1] == ["Action Surge", "Axe", "Axe"]


def test_a_side_with_a_wave_to_come_has_not_lost(told):
    log = told("5e", TOUGH, "add Frog", "add Ogre", "wave 4 Ogre")
    assert min(entry.round for entry in by(log, "Ogre")) == 4


def test_a_zone_goes_on_acting(told):
    lines = (TOUGH, "add Ogre", "start", "zone fire hurts=5", "enter Ogre fire")
    assert any("Ogre takes 5" in x.text and x.kind == "next" for x in told("5e", *lines))


def test_on_the_map_it_runs_and_then_strikes_from_within_reach(told):
    archer = 'add Ana side=party hp=90 ac=10 init=1 attacks="Longbow +0 1"'
    log = told("5e", archer, "add Owlbear", "place Ana 0,0", "place Owlbear 115,0")
    assert by(log, "Owlbear")[0].round == 2
    assert not any("out of a reach" in entry.text for entry in log)
    assert not any(entry.kind == "place" and "Ana is at" in entry.text for entry in log)


def test_an_area_is_put_where_it_spares_the_allies(told):
    wizard = "add Dee side=party class=wizard level=5 int=18 hp=60 ac=12 init=20 spells=Fireball"
    places = ("place Dee 0,0", "place Ana 45,0", "place o1 50,0", "place o2 55,5", "place o3 55,-5")
    first = by(told("5e", wizard, TOUGH, "add Orc x3", *places), "Dee")[0]
    assert (first.using, set(first.target_names)) == ("Fireball", {"Orc 1", "Orc 2", "Orc 3"})


def test_the_charmed_do_not_attack_the_charmer(told):
    lines = (TOUGH, "add Orc x2 init=5", "condition Ana charmed by=o1")
    assert {entry.target_names for entry in by(told("5e", *lines), "Ana")} == {("Orc 2",)}


def test_d6_dodges_with_the_skill_and_not_without(told):
    lines = ('add "Sentry droid" side=party', "add Trooper")
    log = [entry for number in range(3) for entry in told("d6", *lines, number=number)]
    assert any("who dodges" in entry.text for entry in by(log, "Sentry droid"))
    assert not any("who dodges" in entry.text for entry in by(log, "Trooper"))


def test_utaemia_has_its_attacks_in_a_turn_and_its_morale(told):
    log = told("utaemia", 'add "Pit fighter" side=party hp=400', 'add "Road reaver" x3')
    assert len([entry for entry in by(log, "Pit fighter") if entry.round == 1]) == 2
    assert any(entry.kind == "utaemia.morale" for entry in log)


def test_no_game_spends_what_it_does_not_have(told):
    for rules, one, other in (
        ("age-of-magic", "Duellist", "Cutthroat"),
        ("rhand", '"Household knight"', '"Levy archer"'),
    ):
        log = told(rules, f"add {one} side=party", f"add {other} x2")
        assert by(log, one.strip('"'))
        assert not [x.text for x in log if f"{x.actor_name} has no " in x.text]


def test_its_only_weapon_is_thrown_and_fetched(told):
    thrower = 'add Ana side=party init=20 weapons="javelin, thrown, 1d6, spears"'
    log = told("irongaard", thrower, "add Post")
    assert [x.kind for x in log if x.kind != "next"][:3] == [
        "irongaard.aim",
        "pickup",
        "irongaard.aim",
    ]


@pytest.mark.parametrize(
    ("level", "attack", "save", "ac", "hp"),
    [(1, 5, 2, 15, 8), (5, 6, 3, 16, 36), (20, 11, 6, 18, 141)],
)
def test_a_character_with_only_a_level_is_the_baseline(play, level, attack, save, ac, hp):
    fight = play("5e", f"add Ana side=party level={level}", "add Orc")
    simulation = simulated(fight)
    sheet = simulation.outset.followed[0].sheet
    assert (sheet["wis_save"], sheet["ac"], sheet["hp"]) == (save, ac, hp)
    assert (sheet["attacks"][0]["bonus"], sheet["attacks"][0]["damage"]) == (attack, f"1d6+{level}")
    assert len(simulation.policy.all_of(simulation.outset.followed[0])[0].acts) == 2
    assert account.of(simulation, whole=False).followed[0].title == "~Ana"
    assert "attacks" not in fight["Ana"].sheet


def test_a_stand_in_keeps_its_own_figures_and_adds_no_feature(told):
    log = told("5e", "add Bo side=party class=rogue level=5 hp=70 ac=19 dex=18", "add Ogre")
    assert not any("Sneak" in entry.text for entry in log)
    assert "against 19" in by(log, "Ogre")[0].text


@pytest.mark.parametrize("rules", sorted(set(games.names()) - {"5e"}))
def test_it_says_who_has_nothing_to_attack_with(shared_environment, rules):
    fight = UnsavedFight.demo(shared_environment, rules).do("add Zed side=party hp=9")
    said = [each for each in notes(fight)[1] if each.startswith("Zed: ")]
    assert said[0].endswith("has nothing to attack with.")


def test_it_says_who_cannot_fall_and_what_a_5e_character_lacks(play):
    assert notes(play("5e", "add Ana side=party ac=12", "add Ogre"))[1][:2] == [
        "Ana: has no hit points on its sheet, and cannot fall.",
        "Ana: has nothing to attack with: give it a level, or a weapon.",
    ]


def test_it_says_what_it_could_not_play_and_why(play):
    cleric = 'add Cy side=party class=cleric level=3 wis=16 spells="Bless, Sacred Flame"'
    assert notes(play("5e", cleric, "add Wolf x2"))[1] == ["Cy: Bless.", "Wolf ×2: Pack Tactics."]
    lacking = notes(play("5e", "add Ana side=party hp=9", "add Ogre"))[1]
    assert "Ana: has no AC, and cannot fall." in lacking
    assert "Ogre: Greatclub is not used on all, since Ana has no AC." in lacking


@pytest.mark.parametrize(
    ("sheet", "why"),
    [("", "has no hit points on its sheet"), ("hp=20", "has no AC")],
)
def test_one_who_cannot_fall_is_left_out_so_that_its_side_can_lose(play, sheet, why):
    fight = play(
        "5e", f"add Dov side=party init=20 {sheet}", "add Ana side=party level=1", "add Troll"
    )
    assert (
        notes(fight.do("start"))[1][0]
        == f"Dov: is left out, since it {why}, and has nothing to attack with."
    )
    assert simulated(fight).play(0).winner == "foes"


def test_a_foe_that_lacks_its_figures_is_not_blamed_on_the_party(play):
    said = notes(play("5e", "add Ana side=party level=4", "add Blob hp=9"))[1]
    assert said[0] == "Blob: has no AC, and cannot fall."
    assert not any(each.startswith("Ana: has nothing") for each in said)


def test_a_lair_acts_for_as_long_as_its_owner_fights(told, play):
    quake = (
        "The target must make a DC 30 Dexterity saving throw, taking 2 (1d4) bludgeoning damage "
        "on a failed save, or half as much damage on a successful one."
    )
    lines = (TOUGH, f'add Ogre lair_actions.Quake.text="{quake}" lair_actions.Fog.text=Grey')
    log = told("5e", *lines, "lair Ogre")
    assert set(using(log, "Lair of Ogre")) == {"Quake"}
    assert "Lair of Ogre: Fog." in notes(play("5e", *lines, "lair Ogre"))[1]


@pytest.mark.parametrize("on_map", [True, False])
def test_d6_grenades_are_thrown_at_a_crowd(told, on_map):
    kessa = "add Kessa side=party dexterity=3D grenade=7D strength=9D perception=9D"
    lines = (
        kessa,
        "counter Kessa grenades 2 for=grenade",
        "add Trooper x3",
        *["apart 15"] * on_map,
    )
    thrown = [entry for entry in by(told("d6", *lines), "Kessa") if entry.kind == "d6.grenade"]
    assert 1 <= len(thrown) <= 2 and len(thrown[0].targets) > 1


def test_a_breath_takes_its_place_in_a_routine_only_while_it_is_there(told):
    log = told("5e", "add Chimera init=20", TOUGH, TOUGH.replace("Ana", "Bo"))
    rounds = {entry.round for entry in by(log, "Chimera")}
    assert all(
        len([x for x in by(log, "Chimera") if x.round == n]) == 3 for n in sorted(rounds)[:-1]
    )


def test_a_defender_with_no_combat_has_none_and_gains_none(told, play):
    lines = ("add Duellist side=party", "add Bosun")
    log = told("age-of-magic", *lines)
    assert using(log, "Duellist")[0] == "rapier"
    assert not any("Bosun (" in x.text.partition("Action points:")[2] for x in log)
    assert (
        "Bosun: no Combat on the sheet, so ~0 against a blow."
        in (notes(play("age-of-magic", *lines))[0])
    )


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["add Goblin x2"], "takes two sides"),
        (["add Ana side=party", "add Goblin", "end"], "is over"),
    ],
)
def test_what_cannot_be_played_out(play, lines, why):
    with pytest.raises(Refused, match=why):
        simulated(play("generic", *lines))


def test_the_log_tells_who_has_acted_in_this_turn(play):
    fight = play("generic", 'add Ana side=party hp=9 ac=9 init=20 attacks="Axe +0 1"', "add Goblin")

    def have_acted(*lines):
        return plan.for_the_fight_in(fight.do(*lines).session, "random", 0).have_acted

    assert have_acted("start", "check Ana") == ()
    assert have_acted("attack Ana Goblin rolls=2") == (1,)
    assert have_acted("undo") == ()
    assert have_acted("attack Ana Goblin rolls=2", "next", "next") == ()


@pytest.mark.parametrize(("rules", "is_said"), [("d6", True), ("5e", True), ("generic", False)])
def test_it_says_that_a_beaten_party_goes_on_dying(play, rules, is_said):
    assumed, _ = notes(play(rules, "add Ana side=party", "add Foe", "start"))
    assert ("If the party loses, its dying lie 10 more rounds with no help." in assumed) == is_said
