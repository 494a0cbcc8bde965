import pytest

from tests.games.reading import stand_ins
from tests.support import Fight, on_screen

AIM = "irongaard.aim"
TABLE = {
    "rookie": ("50 60 70 75 80 85", "70 77 85 95 98 -"),
    "trainee": ("44 52 60 71 76 81", "65 73 82 92 97 98"),
    "skilled": ("40 45 50 65 70 75", "60 70 80 90 95 97"),
    "veteran": ("28 35 43 56 64 69", "48 58 68 84 92 97"),
    "champ": ("20 30 40 50 60 65", "40 50 60 80 90 95"),
    "hero": ("14 21 28 44 54 63", "28 38 48 74 86 93"),
    "elite": ("10 15 20 40 50 60", "20 30 40 70 80 90"),
    "master": ("5 9 14 28 38 48", "14 21 28 64 75 86"),
    "legend": ("2 5 10 20 30 40", "10 15 20 60 70 80"),
}
LIMBS = ("right-arm", "left-arm", "right-leg", "left-leg")
FOCUS = {
    "head": {6: "head", 8: "torso", 9: "torso", 10: "torso"},
    "torso": dict.fromkeys(range(2, 11), "torso"),
} | {limb: dict.fromkeys((3, 6, 9), limb) for limb in LIMBS}


@pytest.fixture
def fight(environment):
    return Fight.demo(environment, "irongaard")


def taken(fight, name):
    return {p["name"]: p["taken"] for p in fight[name].sheet.get("body", []) if p.get("taken")}


@pytest.mark.parametrize("rank", TABLE)
def test_every_cell_of_both_tables(entry, rank):
    for kind, cells in zip(("melee", "missile"), TABLE[rank], strict=True):
        for column, cell in enumerate(cells.split(), 1):
            line = f"{AIM} kind={kind} rank={rank} column={column}"
            if cell == "-":
                made = entry(line)
                assert (made.chance, made.outcome["hit"], made.rolls) == (0, False, ())
                continue
            hit, miss = entry(line, cell, 1), entry(line, int(cell) - 1)
            assert (hit.outcome["target"], hit.outcome["hit"]) == (int(cell), True)
            assert (miss.outcome["hit"], stand_ins(hit)) == (False, set())


def test_00_is_0(resolve):
    assert resolve(f"{AIM} rank=legend", "00")["hit"] is False


@pytest.mark.parametrize(
    ("size", "printed", "turned"),
    [
        ("small", 14, 28),
        ("medium", 20, 20),
        ("large", 28, 14),
        ("huge", 40, 10),
        ("gargantuan", 44, 5),
    ],
)
def test_each_size_is_a_row(resolve, size, printed, turned):
    assert resolve(f"{AIM} rank=champ size={size}")["target"] == printed
    assert resolve(f"{AIM} rank=champ size={size} larger_is_easier=yes")["target"] == turned


def test_each_doubling_is_a_row_and_between_them_it_rounds_up(resolve):
    needs = {0: 40, 50: 40, 51: 41, 75: 44, 100: 48, 101: 49, 150: 54, 199: 60, 200: 60, 400: 65}
    for feet, number in (needs | {800: 70, 5000: 83}).items():
        assert resolve(f"{AIM} kind=missile rank=champ distance={feet}")["target"] == number, feet


def test_next_to_an_impossible_row_the_shot_is_impossible(entry):
    line = f"{AIM} kind=missile rank=trainee column=6"
    assert (entry(f"{line} distance=50").chance, entry(f"{line} distance=51").chance) == (0.02, 0)


def test_shifts_are_added_first_and_stop_at_legend(entry):
    line = f"{AIM} kind=missile size=small"
    assert entry(f"{line} rank=legend distance=100").outcome["target"] == 10
    assert entry(f"{line} rank=rookie distance=100").outcome["target"] == 70
    for keys, where in (("rank=legend", "stops at legend"), ("distance=400", "2 past rookie")):
        assert any(where in x.detail for x in entry(f"{line} {keys}").stack)


def test_the_gm_adds_rows_or_points(fight):
    assert fight.do('aim Brannoc mod="rows +2 fog"').last.outcome["target"] == 44
    assert fight.do('aim Sefa distance=5 mod="+7 bushes"').last.outcome["target"] == 47


@pytest.mark.parametrize(
    ("keys", "needs"), [("spell=unmoved", 80), ("lifeless=yes distance=400", 40)]
)
def test_run_is_column_4_and_still_is_column_1(entry, keys, needs):
    made = entry(f"{AIM} kind=missile rank=champ column=5 {keys}", 80)
    assert f"against {needs}" in made.text
    assert len(made.rolls) == 1


def test_a_spell_that_misses_fails_and_focuses_only_when_told(entry):
    assert "The spell fails" in entry(f"{AIM} spell=yes", 49).text
    assert "struck" not in entry(f"{AIM} spell=yes", 50).outcome
    assert entry(f"{AIM} spell=yes focus=yes part=head", 50, 6).outcome["struck"] == "head"


@pytest.mark.parametrize(("roll", "stars"), [(89, 1), (90, 2), (99, 2)])
def test_90_to_99_earns_a_star_hit_or_miss(resolve, roll, stars):
    assert resolve(f"{AIM} kind=missile column=5 stars=1", roll)["stars"] == stars


def test_the_fifth_star_raises_the_rank(resolve):
    for rank, risen in zip(TABLE, [*list(TABLE)[1:], "legend"], strict=True):
        made = resolve(f"{AIM} rank={rank} stars=4", 90)
        assert (made["rank"], made["stars"]) == (risen, 0)


@pytest.mark.parametrize("keys", ["", "rank=legend"])
def test_it_is_the_sheets_rank_that_rises(fight, keys):
    fight.do(f"aim Brannoc {keys} rolls=95")
    assert fight["Brannoc"].sheet["ranks"] == [{"name": "swords", "rank": "champ", "stars": 0}]


def test_each_weapon_group_has_its_own_rank_and_stars(fight):
    fight.do("aim Sefa weapon=knife rolls=90")
    assert fight.last.outcome["target"] == 50
    assert [(r["name"], r["stars"]) for r in fight["Sefa"].sheet["ranks"]] == [
        ("bows", 2),
        ("knives", 1),
    ]


def test_a_typed_rank_that_the_sheet_lacked_is_kept_and_can_rise(fight):
    fight.do("aim Sefa weapon=knife rank=hero stars=4 rolls=90", "repeat Sefa rolls=90")
    assert fight["Sefa"].sheet["ranks"][1] == {"name": "knives", "rank": "elite", "stars": 1}


def test_stars_go_back_to_the_library_and_wounds_do_not(environment, fight):
    fight.do("keep Sefa")
    Fight.new(environment, "irongaard", "add Sefa", "aim Sefa distance=5 rolls=90").do(
        "damage Sefa 3", "end"
    )
    later = Fight.new(environment, "irongaard", "add Sefa")
    assert (later["Sefa"].sheet["ranks"][0]["stars"], taken(later, "Sefa")) == (3, {})


@pytest.mark.parametrize("part", FOCUS)
def test_every_face_of_focused_aim(entry, part):
    for face in range(1, 11):
        made = entry(f"{AIM} part={part}", 50, face)
        assert made.outcome["struck"] == FOCUS[part].get(face, "none")
        guessed = "leg" in part and face != 1
        assert ("Focused aim" in stand_ins(made), "the ~" in made.text) == (guessed, guessed)
        assert made.picture.lit == (None if face == 1 else face - 2)


@pytest.mark.parametrize(
    ("own", "other", "reached"),
    [
        ("small", "medium", {"torso", *LIMBS}),
        ("small", "large", {"right-leg", "left-leg"}),
        ("medium", "small", {"head", "torso", "right-arm", "left-arm"}),
        ("large", "small", {"head", "torso"}),
        ("medium", "huge", set(FOCUS)),
    ],
)
async def test_the_builder_warns_of_what_is_out_of_reach(environment, own, other, reached):
    fight = Fight.new(
        environment, "irongaard", f"add A side=party size={own}", f"add B size={other}"
    )
    async with on_screen(fight) as screen:
        await screen.type("ra")
        for number, part in enumerate(("torso", "head", *LIMBS), 1):
            await screen.type(str(number))
            assert ("cannot reach" not in screen.text) is (part in reached), part


@pytest.mark.parametrize(
    ("defence", "dealt"), [("failed", 11), ("avoided", None), ("half", 5), ("three-quarters", 2)]
)
def test_the_four_defences_round_down(fight, defence, dealt):
    fight.do(f"aim Brannoc Quarry part=right-arm defence={defence} rolls=60,3,9")
    assert taken(fight, "Quarry").get("right-arm") == dealt


def test_armour_and_shields_are_by_body_part(fight):
    fight.do("aim Sefa g1 distance=5 part=head rolls=60,6,3")
    fight.do("aim Sefa g1 part=left-arm rolls=60,6,3")
    fight.do("aim Sefa g2 distance=5 part=left-arm shield=no rolls=60,6,3")
    assert (taken(fight, "g1"), taken(fight, "g2")) == ({"head": 3, "left-arm": 2}, {"left-arm": 4})


def test_default_hit_points_and_damage_are_stand_ins(environment):
    fight = Fight.new(environment, "irongaard", "add A", "add B", "aim A B part=head rolls=60,6,6")
    assert "Damage ~6. B takes 6 damage to the head and is down (0/~6)." in fight.last.text


def test_the_map_gives_the_distance_and_the_sheet_the_size(fight):
    fight.do("place Sefa 0,0", "place Quarry 60,100", "aim Sefa Quarry")
    assert fight.last.outcome["target"] == 60


def test_every_face_of_the_groups_square(resolve):
    groups = [resolve("irongaard.multi", 50, face)["group"] for face in range(1, 11)]
    assert groups == ["none", *["behind"] * 4, "all", *["behind"] * 4]


@pytest.mark.parametrize(
    ("keys", "first", "second"),
    [
        ("rolls=60,6,4,5", {"torso": 3}, {"torso": 4}),
        ("locate=once part=head rolls=60,6,6,4,5", {"head": 4}, {"head": 5}),
        ("locate=each part=head rolls=60,6,6,4,9,5", {"head": 4}, {"torso": 4}),
        ("defence=half rolls=60,6,7,7", {"torso": 2}, {"torso": 2}),
        ("behind=g2 rolls=60,4,5", {}, {"torso": 4}),
        ("rolls=60,4", {}, {}),
        ("lifeless=yes rolls=60,6", {}, {}),
    ],
)
def test_multiple_aim(fight, keys, first, second):
    fight.do(f"multi Sefa g1 g2 distance=5 {keys}")
    assert (taken(fight, "g1"), taken(fight, "g2")) == (first, second)


async def test_one_victims_defence_is_not_the_next_ones(fight):
    async with on_screen(fight) as screen:
        await screen.type("j<space>j<space>r<enter>60<enter>6<enter>3<tab>")
    assert (taken(fight, "g1"), list(taken(fight, "g2"))) == ({}, ["torso"])
