import csv
import io
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

ROSTER = (
    {
        "name": "Bog Imp",
        "count": 3,
        "hp": 7,
        "hit_dice": "2d6",
        "ac": 15,
        "init_bonus": 2,
        "side": "foes",
        "attacks": [
            {"name": "Claw", "bonus": 4, "damage": "d6+2"},
            {"name": "Spit", "bonus": 3, "damage": "d4"},
        ],
        "weight": 12.5,
        "notes": "Flees fire,\nand salt",
    },
    {
        "name": "Zoë Marsh",
        "count": 1,
        "hp": 1200,
        "ac": 18,
        "init_bonus": -1,
        "side": "party",
        "weight": 61.25,
    },
    {
        "name": "Reed Wolf",
        "count": "1d4",
        "hp": "2d8+2",
        "ac": 13,
        "init_bonus": 0,
        "side": "foes",
        "attacks": [{"name": "Bite", "bonus": 4, "damage": "2d4+2"}],
        "weight": 40,
        "notes": "Hunts at dusk",
    },
)


def parted(text, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def edited(data, old, new):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


SAVED_AS = {
    "clean": lambda text: text,
    "bom": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "unicode text": lambda text: parted(text, "\t").encode("utf-16"),
    "continental": lambda text: parted(text, ";").replace(".", ",").replace("1200", "1.200"),
    "separator line": lambda text: "sep=;\n" + parted(text, ";"),
    "thousands": lambda text: text.replace("1200", '"1,200"'),
    "title": lambda text: "Monster\nNight two, the ford,,\n\n" + text,
    "empty rows": lambda text: text.replace("\nZ", "\n\n,,,,\nZ") + ",,,,,,,,\n",
    "capitals": lambda text: text.replace("Name,Qty,Hit Points", "NAME, qty ,hitPoints:"),
    "typeset": lambda text: text.replace("-1", "−1").replace("15", "１５").replace("18", "18\xa0"),
    "floats": lambda text: text.replace(",3,", ",3.0,").replace("40", "40.00"),
    "sum": lambda text: text + "Total,4,1207\n",
    "fenced": lambda text: f"```csv\n{text}```\n",
    "workbook": lambda text: workbook(Foes=[["The ford"], [], *csv.reader(io.StringIO(text))]),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_every_way_of_saving_gives_the_same_roster(read, sample, way):
    assert read(SAVED_AS[way](sample("roster.csv"))).creatures == ROSTER


def test_it_says_how_the_columns_were_read(read):
    roster = read("Name;Hit Points;Init;Type;Size\nImp;7;+2;fiend;small")
    assert (roster.format, roster.matched) == ("CSV (semicolons)", 2)
    assert roster.notes == (
        "Hit Points → hp",
        "Init → init_bonus (taken as a bonus, not a rolled result)",
        "kept as fields: type, size",
    )


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("HP", "12/20", {"hp": 12, "max_hp": 20}),
        ("HP", "2d6 + 2 (9)", {"hp": 9, "hit_dice": "2d6+2"}),
        ("HP (max)", "20", {"hp": 20, "max_hp": 20}),
        ("Hit Dice", "2d8", {"hp": "2d8", "hit_dice": "2d8"}),
        ("HP,Health", "7,7", {"hp": 7}),
        ("HP,AC,Init", "NA,n/a,—", {}),
        ("AC", "15 (hide)", {"ac": 15, "ac_note": "hide"}),
        ("Initiative Roll", "17", {"initiative": 17}),
        ("Init,Init Mod", "17,+2", {"initiative": 17, "init_bonus": 2}),
        ("Qty,Hidden", "x3,✓", {"count": 3, "hidden": True}),
        ("Player", "Sam", {"player": "Sam", "side": "party"}),
        ("PC", "no", {"pc": "no"}),
        (
            "ID,X,Conditions",
            "007,2,ill",
            {"id_imported": "007", "x_imported": 2, "conditions_imported": "ill"},
        ),
        ("Str./Dex=,Loot,Loot", "1/4,a,b", {"str_dex": "1/4", "loot": "a", "loot_2": "b"}),
        (
            "Attacks",
            "Axe +4 (1d6 + 2)",
            {"attacks": [{"name": "Axe", "bonus": 4, "damage": "d6+2"}]},
        ),
    ],
)
def test_cells(read, headings, cells, expected):
    assert read(f"Name,{headings}\nImp,{cells}").creatures == ({"name": "Imp", **expected},)


def test_init_as_a_result_and_on_a_sheet_without_it(read):
    text = "Name,Init\nImp,17"
    assert read(text, init_is_result=True).creatures == ({"name": "Imp", "initiative": 17},)
    roster = read(text, "codes")
    assert (roster.creatures, roster.matched) == (({"name": "Imp", "init_bonus": 17},), 0)
    assert "a free field" in roster.notes[0]


def test_any_sheet(read):
    text = "Who;Skill;Reach (m);Stance;Mounted;Tags\nNan;45%;1,5 m;None;YES;old, sly"
    [creature] = read(text, "other").creatures
    assert list(creature.values()) == ["Nan", 45, 1.5, "none", True, ["old", "sly"]]


def test_dice_codes(read, refusal):
    text = "Name,DEX,Armor,Search\nGuard,3d + 1,+1D,4D"
    assert read(text, "codes").creatures == (
        {"name": "Guard", "dexterity": "3D+1", "armour": "1D", "search": "4D"},
    )
    assert "'14' is not a dice code" in refusal("Name,Dex\nImp,14", "codes")


def test_names_alone_a_markdown_table_and_a_count_of_nought(read):
    assert read("Name\nImp\nWolf").creatures == ({"name": "Imp"}, {"name": "Wolf"})
    roster = read("| Name | Qty |\n|---|--:|\n| Imp | 2 |\n| Wolf | 0 |")
    assert roster.creatures == ({"name": "Imp", "count": 2},)
    assert "left out, with a count of 0: Wolf" in roster.notes


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,HP\nImp,lots", "line 2 (Imp), HP: 'lots' is not a number"),
        ("Name,HP\nImp,-3", "at least 0"),
        ("Name,HP\nImp,2d6+", "cannot read the dice '2d6+'"),
        ("Name,Qty\nImp,5000", "a count is 0 to 1,000"),
        ("Name;HP\nImp;1.234", "'1.234' could be 1234 or a fraction"),
        ("Name,HP,Health\nImp,7,9", "9 disagrees with 7 under 'HP'"),
        ("Name,HP\n,7", "line 2: there is no name"),
        ("Name,HP\nRat, giant,7", "line 2: '7' is past the last column"),
        ('Name,HP\n"Imp,7\nWolf,9', 'line 2: a quote (") is opened'),
        ('Name,HP\n"Imp,7\n"Wolf",9', 'line 2: a quote (") is opened'),
        ("Name,HP\n", "holds no creatures"),
        ("Size,HP\n3,7", "no column is headed Name"),
        ("Once upon a time", "cannot tell the format"),
    ],
)
def test_refusals(refusal, text, message):
    assert message in refusal(text)


def test_faults_come_together_up_to_ten(refusal):
    assert len(refusal("Name,HP,AC\nImp,a,b\nWolf,c,1").splitlines()) == 3
    assert len(refusal("Name,HP\n" + "Imp,lots\n" * 50).splitlines()) == 11


def test_a_workbook_gives_the_sheets_that_hold_creatures(read):
    foes = [["Name", "Reach", "Met"], ["Imp", 1.234, datetime(2031, 5, 6)]]
    roster = read(workbook(Loot=[["Name", "Price"], ["Rope", 2]], Foes=foes), "other")
    assert roster.creatures == ({"name": "Imp", "reach": 1.234, "met": "2031-05-06"},)
    assert "sheets left out: Loot" in roster.notes


def test_a_formula_gives_its_saved_result(read, refusal):
    data = workbook(Foes=[["Name", "HP"], ["Imp", "=3+4"]])
    assert "cell B2: a formula with no saved result" in refusal(data)
    for empty in (b"<v />", b"<v></v>"):
        data = edited(data, empty, b"<v>7</v>")
    assert read(data).creatures == ({"name": "Imp", "hp": 7},)


def test_workbooks_that_cannot_be_read(refusal):
    data = workbook(Foes=[["Name", "HP"], ["Imp", 7]])
    assert "damaged" in refusal(data[:900])
    assert "entities" in refusal(edited(data, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><w'))
    assert "old .xls" in refusal(b"\xd0\xcf\x11\xe0" + bytes(100))
