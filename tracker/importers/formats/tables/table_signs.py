"""Telling a table from prose, markup, code or a log that has a line like a header."""

import re

from tracker.importers.formats.tables.table import Header, Row, cell_at, is_no_creature
from tracker.importers.headings import ANY_NAME_HEADINGS, NAME_HEADINGS, HeadingMatcher, heading_key

_MOST_NAME_WORDS = 8
_MOST_HEADING_WORDS = 5
_MOST_TITLE_ROWS = 3  # Above a list of bare names.
_CODE_OR_MARKUP = re.compile(
    r"[{}<>=]|\w\((?!s\))|[:;]$|^(?:[#$@/]\D|[a-z_]+: |[0-9]{4}-[0-9]|[0-9]+:[0-9])"
)
_FEWEST_WORDS_OF_PROSE = 13  # In one line.
_OF_SPELLS_OR_GEAR = {"castingtime", "components", "ritual", "attunement", "hardness"}
_OF_OTHER_LISTS = {"school", "rarity", "price", "email"}
_NAMES_OF_THINGS = {"itemname", "spellname"}
_OF_CREATURES = {*NAME_HEADINGS, "hp", "hitpoints"}
_OF_FIGHTERS = {"hp", "hitpoints", "ac", "armorclass", "init", "initiative", "dex", "dexterity"}
_ONLY_OF_CREATURES = {*ANY_NAME_HEADINGS} - {"name", "nom", "nome", "nombre"}
_ONLY_OF_CREATURES |= {"cr", "challenge", "actions", "traits", "race", "species", "alignment"}
_SMALL_FIGURE = re.compile(r"[+−-]?(?:[0-9]{1,4}\b(?![-/:.0-9]{4})|[0-9]*d(?:[0-9]|\b))", re.I)
_FIGURE = re.compile(r"[+−-]?[0-9]|d[0-9]")


def is_table(rows: list[Row], header: Header, headings: HeadingMatcher) -> bool:
    """Whether the filled rows at the top of a text bear out the header found among them."""
    rows_above = sum(row.number < header.row_number for row in rows)
    titles, body = _titles_and_body(rows, header)
    is_code = re.search(r"[{}<>=]", titles[header.name_column])
    if is_code or _splits_marks(titles) or not is_of_creatures(rows, header):
        return False
    if _stands_in_a_document(rows, rows_above) and not header.certain:
        return _columns_of_figures(body, titles, headings) > 1
    if header.width == 1:
        return _is_list_of_names(body, rows_above)
    if header.certain and rows_above == 0 and not _continues_sentence(titles[-1]):
        return True
    names = [str(cell_at(row, header.name_column)) for row in body]
    has_names = _half_or_more([_could_be_name(name) for name in names])
    if _columns_of_figures(body, titles, headings):
        return header.certain or has_names or not header.has_name_heading
    return has_names and _has_the_shape_of_a_table(body, header, titles, rows_above)


def is_of_creatures(rows: list[Row], header: Header) -> bool:
    """Addresses, spells and loot have names too. Creatures have figures, or only their names."""
    titles, body = _titles_and_body(rows, header)
    if _lists_things(titles):
        return False
    if header.width == 1 or header.known_columns > 1 or not (body and header.has_name_heading):
        return True
    if not _ONLY_OF_CREATURES.isdisjoint(map(heading_key, titles)):
        return True
    return any(_SMALL_FIGURE.match(str(cell)) for row in body for cell in row.cells)


def _titles_and_body(rows: list[Row], header: Header) -> tuple[list[str], list[Row]]:
    top, *below = (row for row in rows if row.number >= header.row_number)
    titles = [str(cell) for cell in top.cells]
    named = ((row, cell_at(row, header.name_column)) for row in below)
    return titles, [row for row, name in named if not is_no_creature(row.cells, name, titles)]


def _has_the_shape_of_a_table(
    body: list[Row], header: Header, titles: list[str], rows_above: int
) -> bool:
    if header.has_name_heading and header.name_column == 0 and rows_above == 0:
        return _could_be_heading(titles[-1]) or _is_regular(body, titles)
    if not all(map(_could_be_heading, titles)):
        return False
    if header.certain and header.name_column == 0:
        return True
    if rows_above == 0:
        return any(len(row.cells) == len(titles) for row in body)
    return bool(body) and _is_regular(body, titles)


def _is_list_of_names(body: list[Row], rows_above: int) -> bool:
    lines = [", ".join(str(cell) for cell in row.cells if cell) for row in body]
    name_count = sum(map(_could_be_name, lines))
    if rows_above == 0:
        return 3 * name_count >= 2 * len(lines)
    return rows_above <= _MOST_TITLE_ROWS and name_count == len(lines) > 0


def _splits_marks(titles: list[str]) -> bool:
    """As the commas do in a call of a function, or in `*Ring, legendary*`."""
    opens = any(title.count("(") > title.count(")") for title in titles)
    splits_brackets = opens and any(title.count("(") < title.count(")") for title in titles)
    splits_italics = titles[0].startswith("*") and not titles[0].endswith("*")
    return splits_brackets or splits_italics


def _lists_things(titles: list[str]) -> bool:
    """A spell has a name and a level too, and a door has hit points."""
    keys = set(map(heading_key, titles))
    if not keys.isdisjoint(_NAMES_OF_THINGS) and keys.isdisjoint(_OF_CREATURES):
        return True
    if not keys.isdisjoint(_OF_OTHER_LISTS) and keys.isdisjoint(_OF_FIGHTERS):
        return True
    return not keys.isdisjoint(_OF_SPELLS_OR_GEAR) and keys.isdisjoint(("ac", "armorclass"))


def _stands_in_a_document(rows: list[Row], rows_above: int) -> bool:
    """Whether it has Markdown's headings or front matter above it, and prose or much else."""
    above = [" ".join(map(str, row.cells)) for row in rows[:rows_above]]
    if not any(line.startswith(("#", "---")) for line in above):
        return False
    has_prose = any(len(line.split()) >= _FEWEST_WORDS_OF_PROSE for line in above)
    return has_prose or len(above) > _MOST_TITLE_ROWS


def _could_be_name(text: str) -> bool:
    word_count = len(text.split())
    is_sentence = word_count > 3 and text.endswith((".", "!", "?", ","))
    return word_count <= _MOST_NAME_WORDS and not is_sentence and not _CODE_OR_MARKUP.search(text)


def _continues_sentence(text: str) -> bool:
    words = text.split()
    return len(words) > 1 and (words[0] in ("and", "or") or (text.islower() and text[-1] in ".!"))


def _could_be_heading(text: str) -> bool:
    is_code = re.search(r"[{}<>=]|^(?:from|import|select) ", text, re.IGNORECASE)
    return len(text.split()) <= _MOST_HEADING_WORDS and not (is_code or _continues_sentence(text))


def _columns_of_figures(body: list[Row], titles: list[str], headings: HeadingMatcher) -> int:
    """How many of the columns that the sheet knows hold mostly numbers or dice."""
    count = 0
    for column, title in enumerate(titles):
        if title and headings.column_target(title).field:
            cells = [str(cell) for row in body if (cell := cell_at(row, column))]
            if cells and _half_or_more([bool(_FIGURE.match(cell)) for cell in cells]):
                count += 1
    return count


def _is_regular(body: list[Row], titles: list[str]) -> bool:
    """Whether most rows have several cells, and no more than the header has."""
    return _half_or_more([1 < len(row.cells) <= len(titles) for row in body])


def _half_or_more(answers: list[bool]) -> bool:
    return answers.count(True) >= answers.count(False)
