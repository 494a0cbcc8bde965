"""Files in no program's format, imported into a fight and played."""

from tests.storage.samples import write
from tests.support import Fight

CAT = """\
> ## Mire Cat
> *Medium beast, unaligned*
> - **Armor Class** 13
> - **Hit Points** 26 (4d8 + 8)
> ### Actions
> ***Multiattack.*** 2 claws and 1 bite.
>
> ***Bite.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 1 piercing damage.
>
> ***Claw.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* 1 slashing damage.
>
> Mire cats hunt at dusk, and the villagers fear them.
"""


def imported(environment, text):
    path = write(environment.home / "roster", text)
    return Fight.new(environment, "5e", "add Ana side=party hp=30 ac=12", f'import "{path}"')


def test_a_multiattack_in_a_few_words_and_lore_within_the_quote(environment):
    fight = imported(environment, CAT)
    assert fight.do("multiattack Mire Ana").last.outcome["attacks"] == 3
    sheet = fight["Mire"].sheet
    assert "dusk" in sheet["description"] and "dusk" not in str(sheet["actions"])


def test_scores_and_saves_in_tables_of_their_own(environment):
    text = "name: Crab\nhp: 60\nstats: {Strength: 18, dex: 8}\nsaves: {con: 5, wis: 2}\n"
    sheet = imported(environment, text)["Crab"].sheet
    assert [sheet[key] for key in ("str", "dex", "con_save", "wis_save")] == [18, 8, 5, 2]
