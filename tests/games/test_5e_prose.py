"""What is read from an action's text, in the wordings that GMs bring."""

import pytest

from tracker.games.fifth_edition import guards, prose, routines


def parts(damage):
    return " + ".join(f"{part.dice} {part.kind}".strip() for part in damage)


@pytest.mark.parametrize(
    ("text", "bonus", "usual", "other"),
    [
        (
            "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage.",
            4,
            "d6+2 slashing",
            "",
        ),
        (
            "Melee or Ranged Attack Roll: +3, reach 5 ft. or range 20/60 ft. 1 Cold damage.",
            3,
            "1 cold",
            "",
        ),
        ("+5 to hit, 5 ft., one target, 6 (1d6+3) bludgeoning damage.", 5, "d6+3 bludgeoning", ""),
        (
            "*Melee Weapon Attack:* +4 to hit, reach 5ft., one target. *Hit* 5 (1d6 + 2)",
            4,
            "d6+2",
            "",
        ),
        (
            "Ranged Spell Attack: −1 to hit. Hit: 2d4 fire damage and 1d4 cold damage.",
            -1,
            "2d4 fire + d4 cold",
            "",
        ),
        (
            "+5 to hit. Hit: 7 (1d8 + 3) slashing damage, or 8 (1d10 + 3) slashing damage with two "
            "hands, plus 7 (2d6) fire damage.",
            5,
            "d8+3 slashing + 2d6 fire",
            "d10+3 slashing + 2d6 fire",
        ),
        (
            "Melee Attack Roll: +4. Hit: 5 (1d6 + 2) Piercing damage, plus 2 (1d4) Piercing damage "
            "if the attack roll had Advantage.",
            4,
            "d6+2 piercing",
            "d6+2 piercing + d4 piercing",
        ),
    ],
)
def test_attacks(text, bonus, usual, other):
    ability = prose.read("Blow", text)
    attack = ability.attack
    assert (attack.bonus, parts(attack.damage), parts(attack.other_damage)) == (bonus, usual, other)
    assert ability.automation == "automatic"


def test_damage_that_comes_later_is_left_to_the_gm():
    ability = prose.read("Sting", "+2 to hit. Hit: 1 acid damage plus 3 (1d6) acid damage at dawn.")
    assert (parts(ability.attack.damage), ability.unread) == (
        "1 acid",
        "plus 3 (1d6) acid damage at dawn.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Dexterity Saving Throw: DC 12, each creature in a Cone. Failure: 7 (2d6) Fire damage. "
        "Success: Half damage.",
        "Each creature makes a DC 12 Dexterity saving throw, taking 7 (2d6) fire damage on a "
        "failure or half damage on a success.",
        "Each creature must make a DC 12 Dexterity saving throw. On a failed save, a creature "
        "takes 7 (2d6) fire damage. On a successful save, it takes half as much damage.",
    ],
)
def test_saves_for_half(text):
    ability = prose.read("Breath", text)
    save = ability.save
    assert (save.score, save.needs, parts(save.damage), save.half) == ("dex", 12, "2d6 fire", True)
    assert ability.automation == "automatic"


@pytest.mark.parametrize(
    ("rest", "names", "proviso"),
    [
        (
            ". If the target is Large or smaller, it has the Prone condition.",
            ["prone"],
            "Large or smaller",
        ),
        (", and the target has the Poisoned condition for 1 minute.", ["poisoned"], ""),
        (
            ". The target has the Grappled condition (escape DC 13). While Grappled, the target "
            "has the Restrained condition.",
            ["grappled", "restrained"],
            "",
        ),
    ],
)
def test_conditions_that_follow_a_hit(rest, names, proviso):
    ability = prose.read("Bite", f"Melee Attack Roll: +4, reach 5 ft. Hit: 1 Cold damage{rest}")
    assert ([each.name for each in ability.inflicted], ability.proviso) == (names, proviso)
    assert not ability.unread


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It makes one Bite attack and two Claw attacks.", ["Bite, 2 Claw"]),
        ("It makes two attacks, using Bite or Claw in any combination.", ["2 Bite", "2 Claw"]),
        ("It attacks once with its bite and twice with its claws.", ["Bite, 2 Claw"]),
        ("It makes two Bite attacks, or it makes three Claw attacks.", ["2 Bite", "3 Claw"]),
        ("It makes two attacks: one with its bite and one with its claw or one with its bite.", []),
        ("It makes two Bite attacks if it is hungry.", []),
    ],
)
def test_multiattacks(text, expected):
    actions = [prose.read(name, "+1 to hit. Hit: 1 fire damage.") for name in ("Bite", "Claw")]
    found, _ = routines.from_prose(text, actions)
    assert list(map(routines.in_words, found)) == expected


def test_a_proviso_for_weapons_does_not_reach_the_other_kinds():
    found = guards.read("cold, piercing, and slashing from nonmagical attacks; spells")
    assert found == (["cold", "piercing/slashing unless magical"], ["spells"])
