import io
from datetime import datetime

import pytest
from openpyxl import Workbook

from tracker.importers import read_roster
from tracker.importers.formats.tables import delimited, paragraphs
from tracker.importers.headings import HeadingMatcher
from tracker.importers.roster_builder import RosterBuilder
from tracker.packs.fields import Field

DESCRIBED = (
    Field("hp", rolled=True),
    Field("ac"),
    Field("init_bonus", rare=True),
    *(Field(name, min=1, max=30) for name in ("str", "dex", "wis")),
    Field("size", "choice", choices=("small", "medium"), rare=True),
    Field("alignment", "text", rare=True),
    Field("cr", "text", aliases=("challenge",), rare=True),
    Field("xp", rare=True),
    Field("actions", "records", columns=(Field("text", "text"),), rare=True),
)


@pytest.fixture
def read_described(tmp_path):
    def read(text):
        (tmp_path / "brought").write_text(text, encoding="utf-8")
        return read_roster(tmp_path / "brought", DESCRIBED)

    return read


def sheet_of(*rows):
    sheet = Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def saved(sheet):
    out = io.BytesIO()
    sheet.parent.save(out)
    return out.getvalue()


@pytest.mark.parametrize(
    ("heading", "cell", "expected"),
    [
        ("AC", "15 bark plate", {"ac": 15, "ac_note": "bark plate"}),
        ("AC", "16, touch 12, flat-footed 14", {"ac": 16, "ac_note": "touch 12, flat-footed 14"}),
        ("AC", "14 (shell), 11 (flipped)", {"ac": 14, "ac_note": "(shell), 11 (flipped)"}),
        ("AC", "13 (hide", {"ac": 13, "ac_note": "hide"}),
        ("AC", "13 (hide (torn))", {"ac": 13, "ac_note": "hide (torn)"}),
        ("AC", "12 or 14 with a shield", {"ac": 12, "ac_note": "or 14 with a shield"}),
        ("AC", "15*", {"ac": 15, "ac_note": "*"}),
        ("Init", "−1; slow", {"init_bonus": -1, "init_bonus_note": "slow"}),
        ("HP", "22 (3d8+9); heals 2", {"hp": 22, "hit_dice": "3d8+9", "hp_note": "heals 2"}),
        ("HP", "7 (2d6", {"hp": 7, "hit_dice": "2d6"}),
        ("HP", "1 200", {"hp": 1200}),
        ("HP", "1 200 when whole", {"hp": 1200, "hp_note": "when whole"}),
        ("HP", "12/20 bloodied", {"hp": 12, "max_hp": 20, "hp_note": "bloodied"}),
        ("HP", "2d6 + 1 each", {"hp": "2d6+1", "hp_note": "each"}),
        ("Qty", "3 (one asleep)", {"count": 3, "count_note": "one asleep"}),
    ],
)
def test_a_number_with_more_after_it(read, heading, cell, expected):
    assert read(f'Name,{heading}\nImp,"{cell}"').creatures == ({"name": "Imp", **expected},)


@pytest.mark.parametrize("cell", ["10-15", "10 to 15 hp", "12 or 14", "10 + 2", "15/12/13"])
def test_two_numbers_are_not_one(refusal, cell):
    assert "is more than one number" in refusal(f"Name,AC\nImp,{cell}")


@pytest.mark.parametrize("cell", ["1O", "5k", "2d6", "2 d6", "1 1/2", "1,5"])
def test_a_number_is_never_cut_short(refusal, cell):
    assert "line 2 (Imp), AC" in refusal(f"Name;AC\nImp;{cell}")


def test_another_unit_is_no_remark(refusal):
    assert "is not a number" in refusal("Name,Reach\nImp,10 ft", "other")


@pytest.mark.parametrize(
    "header",
    [
        "Nom;Nombre;PV;CA;Initiative",
        "Nombre;Cantidad;Puntos de golpe;Clase de armadura;Iniciativa",
        "Name;Anzahl;TP;Rüstungsklasse;Ini",
        "Nome;Quantità;PF;Classe Armatura;Iniziativa",
        "Nome;Qtd;Pontos de Vida;CA;Iniciativa",
    ],
)
def test_other_languages(read, header):
    assert read(f"{header}\nImp;3;7;15;+2").creatures == (
        {"name": "Imp", "count": 3, "hp": 7, "ac": 15, "init_bonus": 2},
    )


def test_a_translation_yields_to_an_english_heading(read):
    assert read("Name,PF,HP\nImp,2,7").creatures == ({"name": "Imp", "pf": 2, "hp": 7},)


def test_a_column_of_words_is_not_translated(read):
    assert read("Name,Nombre\nImp,Diablillo").creatures == ({"name": "Imp", "nombre": "Diablillo"},)


def test_scores_in_another_language(read_described):
    assert read_described("Nome;FOR;DES;SAG\nImp;8;14;9").creatures == (
        {"name": "Imp", "str": 8, "dex": 14, "wis": 9, "init_bonus": 2},
    )


@pytest.mark.parametrize(("value", "shown"), [(45, '0"%"'), (45, "0\\%"), (0.45, "0%")])
def test_percentages(read, value, shown):
    sheet = sheet_of(["Name", "Skill"], ["Nan", value])
    sheet["B2"].number_format = shown
    assert read(saved(sheet), "other").creatures == ({"name": "Nan", "skill": 45},)


def test_merged_cells_and_hidden_rows(read):
    sheet = sheet_of(["Name", "HP", "Side"], ["Imp", 7, "fen"], ["Rat", "x"], ["Eel", 4], ["Ox", 9])
    sheet.merge_cells("C2:C4")
    sheet.row_dimensions[3].hidden = True
    roster = read(saved(sheet))
    assert roster.creatures == (
        {"name": "Imp", "hp": 7, "side": "fen"},
        {"name": "Eel", "hp": 4, "side": "fen"},
        {"name": "Ox", "hp": 9},
    )
    assert "hidden rows left out: Rat" in roster.notes


@pytest.mark.parametrize("date", ["4-Jan", "01-Apr", "Jan-04", "04-janv.", "1/4/2031"])
def test_a_challenge_that_became_a_date(read, date):
    workbook = saved(sheet_of(["Name", "CR"], ["Imp", datetime(2031, 4, 1)]))
    for roster in (read(f"Name,CR\nImp,{date}"), read(workbook)):
        assert roster.creatures == ({"name": "Imp", "cr": "1/4"},)
        assert "a challenge that had become a date: Imp 1/4" in roster.notes


def test_other_dates_stay(read):
    [imp] = read("Name,CR,Met\nImp,5-Mar,4-Jan").creatures
    assert imp == {"name": "Imp", "cr": "5-Mar", "met": "4-Jan"}


def test_an_escaped_bar_in_markdown(read):
    [imp] = read("| Name | Notes |\n|---|---|\n| Imp | bite \\| claw |").creatures
    assert imp["notes"] == "bite | claw"


@pytest.mark.parametrize(
    ("text", "bonuses"),
    [
        ("Name,Dex\nImp,16\nOx,7 (-2)\nFog,0\nEel,", [3, -2, None, None]),
        ("Name,Dex\nImp,+3\nOx,0", [3, 0]),
        ("Name,Dex,Init\nImp,16,1\nOx,16,", [1, 3]),
    ],
)
def test_dexterity_gives_initiative(read, text, bonuses):
    roster = read(text)
    assert [creature.get("init_bonus") for creature in roster.creatures] == bonuses
    assert any("Dexterity" in note for note in roster.notes)


def test_a_value_that_does_not_suit_a_descriptive_field(read_described):
    roster = read_described(
        "Name,Size,Str,Align,Challenge\nImp,Small,8,sly,1/4 (50 XP)\nShifter,Medium or Small,35,,"
    )
    assert roster.creatures == (
        {"name": "Imp", "size": "small", "str": 8, "alignment": "sly", "cr": "1/4", "xp": 50},
        {"name": "Shifter", "size_imported": "Medium or Small", "str_imported": 35},
    )
    assert "Size does not suit its field, and is kept as size_imported: Shifter" in roster.notes


@pytest.mark.parametrize(
    "cell",
    [
        "<p>It acts twice</p><p><em><strong>Nip (1/Day).</strong></em> Ow &amp; ow.</p><p>more</p>",
        "It acts twice\n***Nip (1/Day).*** Ow & ow.\nmore",
        "It acts twice\n<b>Nip</b> (1/Day). Ow & ow.\nmore",
        "It acts twice\nNip (1/Day). Ow & ow.\nmore",
    ],
)
def test_named_paragraphs_in_a_cell(cell):
    introduction, [feature] = paragraphs.paragraphs_in(cell)
    assert introduction == "It acts twice"
    assert (feature.name, feature.text) == ("Nip (1/Day)", "Ow & ow.\nmore")


@pytest.mark.parametrize(
    "text",
    [
        "Dear all,\nbring a pencil, a name, and dice.\nWe start at six, as ever, so be early.",
        "Pick a race, name, health, and so on.\nThen the game can begin.\nIt ends at ten.",
        "Chapter one\nMonster\nIt came out of the fen at night, and nobody saw it go back again.",
        "# Monster\n\nA thing that lives in the fen and eats what it finds there.",
        "<html>\n<p>Hello, player, welcome</p>\n<p>a, b, c</p>\n</html>",
        "<name>\nImp\n</name>",
        "def make(self, name, hp, side):\n    return Imp(name, hp, 3, side)",
        "import os\nfrom fen import imp, name, count\nprint(name, count)",
        "name:\n  first: Bog\n  last:\n    - Imp",
        "2031-05-06 10:00:01 INFO start, count, ok\n2031-05-06 10:00:02 WARN slow, retry, ok",
    ],
)
def test_other_text_is_no_table(sheets, text):
    assert delimited.find_layout(text, HeadingMatcher(sheets["points"], False)) is None


@pytest.mark.parametrize(
    "text",
    [
        "Night two\nMonster\nImp",
        "Name,Species\nImp,It came out of the fen at night.",
        "Who,Side\nImp,foes",
        "Night two\nName,HP\nImp",
        "Those met at the ford, and after it.\nName,Luck\nImp,3",
    ],
)
def test_a_table_needs_few_signs(read, text):
    assert [creature["name"] for creature in read(text).creatures] == ["Imp"]


def test_garbled_text_in_actions_is_said_to_be_mended(read):
    roster = read("Name,Actions\nImp,Spit (Recharge 5â€“6). It spits.")
    assert "garbled dashes and quotes in stat blocks were mended" in roster.notes


def test_a_fault_of_one_row_leaves_the_others(sheets):
    text = 'Who,HP\n"Imp,7\nWolf,9\n12,3\nEel,4'
    builder = RosterBuilder(sheets["points"], find_known=lambda name: None, init_is_result=False)
    delimited.read(text, delimited.find_layout(text, builder.headings), builder)
    assert [creature["name"] for creature in builder.creatures] == ["Wolf", "Eel"]
    assert [fault.partition(":")[0] for fault in builder.faults] == ["line 2", "line 4"]
