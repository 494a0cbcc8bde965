"""What is read from an action's text, in the wordings that GMs bring."""

import pytest

from tracker.games.fifth_edition.reading import guards, prose, routines, trait_prose
from tracker.games.fifth_edition.reading.abilities import Ability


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


BREATH = "Dexterity Saving Throw: DC 14, each creature in a Cone"
SHOCK = "Each creature must succeed on a DC 14 Dexterity"


@pytest.mark.parametrize(
    ("text", "half", "inflicted"),
    [
        (f"{BREATH}. Failure: 7 (2d6) Fire damage. Success:Half damage.", True, []),
        (f"{BREATH}\nFailure: 7 (2d6) Fire damage. Success: Half Damage.", True, []),
        (f"{BREATH}. Failure: 7 (2d6) Fire damage. Success: Half damage, and it moves.", True, []),
        (
            f"{BREATH}. Failure: 7 (2d6) Fire damage, and the target has the Blinded and Deafened "
            "conditions until the end of its next turn.",
            False,
            ["blinded", "deafened"],
        ),
        (
            f"{SHOCK} saving throw or take 7 (2d6) fire damage and be knocked prone. A creature "
            "that succeeds takes half as much damage.",
            True,
            ["prone"],
        ),
        (f"{SHOCK} Saving Throw or take 7 (2d6) Fire damage and fall Prone.", False, ["prone"]),
        (
            f"{SHOCK} saving throw or take 7 (2d6) fire damage and have the stunned condition.",
            False,
            ["stunned"],
        ),
    ],
)
def test_a_save_in_any_capitals(text, half, inflicted):
    save = prose.read("Blast", text).save
    assert (save.needs, parts(save.damage), save.half) == (14, "2d6 fire", half)
    assert [each.name for each in save.inflicted] == inflicted


@pytest.mark.parametrize(
    ("lead", "is_magic"),
    [
        ("Magical sparks fly.", True),
        ("Nonmagical metal glows.", False),
        ("It is nonmagical.", False),
    ],
)
def test_what_is_nonmagical_is_no_magic(lead, is_magic):
    assert prose.read("Glow", f"{lead} {SHOCK} saving throw.").save.is_magic == is_magic


def test_healing_and_a_grapple_in_any_capitals():
    assert (
        str(prose.read("Mend", "The target magically regains 9 (2d8) Hit Points.").healing) == "2d8"
    )
    grab = prose.read(
        "Grab", "+4 to hit. Hit: The target has the grappled condition (escape DC 12)."
    )
    assert [each.name for each in grab.inflicted] == ["grappled"]


@pytest.mark.parametrize(("feet", "melee"), [(5, True), (120, False)])
def test_a_ranged_attack_s_distance_may_be_called_its_reach(feet, melee):
    text = f"Ranged Weapon Attack: +4 to hit, reach {feet} ft., one target. Hit: 1 cold damage."
    assert prose.read("Dart", text).attack.melee == melee


@pytest.mark.parametrize(
    ("text", "kinds", "critical", "even_at_zero", "provisos"),
    [
        ("15 Hit Points at the start of each of its turns.", (), False, False, ()),
        (
            "15 hp at the start of its turn. If it takes Acid or Fire damage, this trait doesn’t "
            "function on its next turn. It dies only if it starts its turn with 0 Hit Points.",
            ("acid", "fire"),
            False,
            True,
            (),
        ),
        (
            "15 HP at the start of her turn. If she takes Radiant damage or damage from a Critical "
            "Hit this trait doesn't function. She is destroyed only if she starts her turn at 0.",
            ("radiant",),
            True,
            True,
            (),
        ),
        (
            "15 Hit Points at the start of its turn if it has at least 1 Hit Point and isn't in "
            "sunlight. If it takes damage from a spell, this trait doesn't function.",
            (),
            False,
            False,
            ("which it cannot in sunlight", "which it cannot after damage from a spell"),
        ),
        (
            "15 hit points at the start of its turn if it stands in mud.",
            (),
            False,
            False,
            ("but its trait adds: if it stands in mud",),
        ),
    ],
)
def test_regeneration(text, kinds, critical, even_at_zero, provisos):
    read = trait_prose.regeneration(Ability("Regeneration", f"The brute regains {text}"))
    assert read == (15, (kinds, critical), even_at_zero, provisos)


@pytest.mark.parametrize(
    ("text", "excepted"),
    [
        ("It makes a save unless the damage is Fire or from a Critical Hit.", (("fire",), True)),
        ("It makes a saving throw, unless the damage is radiant.", (("radiant",), False)),
        ("", (("radiant",), True)),
        ("It drops to 1 hit point instead, and falls prone.", None),
    ],
)
def test_undead_fortitude_has_its_own_exceptions(text, excepted):
    assert trait_prose.past_fortitude(Ability("Undead Fortitude", text)) == excepted
