"""A whole fight on the screen, from an empty encounter, with every die typed and no `d` key."""

import re
from random import Random

import pytest

from tests.support import Fight, on_screen

FIGURES = "side=party combat=4 melee=9 throwing=8 wp=7 co=1 st=1 pe=2 tactics=2"
ADDING = [
    f'Ana {FIGURES} reaction=parry items="sword 9 melee 1 1 3"',
    f'Bram {FIGURES} shooting=9 counter.arrows="12 for=bow" items="bow 8 shoot impaling 30"',
    f'Cleo {FIGURES} medicine=6 items="grenado heavy 12 grenado; axe 9 melee"',
    "Cutthroat x2",
    "Press-ganger x2",
    "Marksman",
]


class Table:
    """The GM and the players: they answer whatever the screen asks."""

    def __init__(self, screen):
        self.screen, self.dice = screen, Random(4)

    async def play(self, keys):
        await self.screen.type(keys)
        for _ in range(60):
            prompt = self.screen.text.splitlines()[-2]
            if "ROLL" in prompt:
                count = int(re.search(r"(\d+)d6", prompt)[1])
                shown = sum(self.dice.randint(1, 6) for _ in range(count))
                await self.screen.type(f"{shown}<enter>")
            elif "CHOOSE" in prompt and "soaks" in prompt:
                await self.screen.type("y" if "serious" in prompt else "n")
            elif "Esc drop" in self.screen.text:
                await self.screen.type("<enter>")
            else:
                return
        raise AssertionError(self.screen.text)


def standing(fight, in_party):
    game, everyone = fight.session.game, fight.encounter.combatants
    return [who for who in everyone if who.in_party == in_party and game.score.fights_on(who)]


@pytest.mark.exhaustive
async def test_three_against_five(environment, faces):
    fight = Fight.new(environment, "age-of-magic")
    async with on_screen(fight) as screen:
        table = Table(screen)
        for line in ADDING:
            await screen.type(f"a{line}<enter>")
        assert (len(standing(fight, True)), len(standing(fight, False))) == (3, 5)
        await table.play("n")
        for _ in range(60):
            if not (standing(fight, True) and standing(fight, False)):
                break
            acting = fight.encounter.acting
            item, entries = acting.sheet["items"][0], len(fight.session.log)
            marks = "/Cutthroat 1<enter> /Cutthroat 2<enter> " if item["use"] == "grenado" else ""
            await table.play(marks + ("1" if item["use"] == "melee" else "1r8"))
            assert len(fight.session.log) == entries + 1, screen.text
            await table.play("<escape>n")
        assert not standing(fight, False)

        await table.play("E<escape>")
        patient = next(
            w for w in fight.encounter.party if w.sheet.get("wounds") not in (None, ["scratch"])
        )
        await table.play(f"/{patient.name}<enter> /Cleo<enter>RFirst<enter>")
        await table.play("<escape>RShock<enter>")
    assert fight[patient.name].sheet["past_shock"]
    done = {entry.kind.rpartition(".")[2] for entry in fight.session.log}
    assert done >= {"melee", "shoot", "grenado", "first_aid", "shock"} and "damage" not in done
    rolls = [roll for entry in fight.session.log if entry.actor for roll in entry.rolls]
    assert all(roll.typed for roll in rolls)
    assert {"soak", "pain", "defence"} <= {roll.label.split()[-1] for roll in rolls}
    assert next(each for each in fight["Bram"].counters if each.name == "arrows").now < 12


async def test_the_light_picked_for_a_shot_stays_with_the_scene(environment):
    fight = Fight.demo(environment, "age-of-magic", on_map=True).do("next", "next", "next")
    async with on_screen(fight, (80, 24)) as screen:
        await screen.type("3v2<tab>")
    assert fight.encounter.scene["visibility"] == "reduced"
    assert "Tomas shoots the crossbow" in fight.last.text
