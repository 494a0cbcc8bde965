"""A sheet that is being made or edited. All that is typed is one request, to add or to set."""

from collections.abc import Callable, Sequence

from attrs import evolve

from tracker.commands import sheet_edits
from tracker.commands.context import CommandContext
from tracker.commands.forms import counter_cells, known_records
from tracker.commands.forms.known_records import Known
from tracker.commands.scope import Scope
from tracker.dice.notation import parse
from tracker.errors import Refused, quoted
from tracker.model.encounter import FOES, PARTY, SHOWN_AS, Combatant
from tracker.model.request import Request
from tracker.packs.fields import Field, find_field, show_value
from tracker.text import is_number, key_of, read_name
from tracker.views.sheets.blocks import Block, Cell, Figures, Table, cells_to_type
from tracker.views.sheets.sheet import NAME, Purpose, Sheet, key_in_a_record

Pair = list[str]  # A key of `set`, and its text.
_COPIES = Field("count", "text", "How many", means="copies, each with its number; or dice")
_SHOWN_AS = Field(SHOWN_AS, "text", "Shown as", means="another name, for the players")
_SIDES = {PARTY: "the players' own", FOES: "everyone else; or type a side's name"}
_NAMELESS = "Nobody"  # For trying the form out before it has a name.


def request_to_make(name: str = "", side: str = PARTY, copies: str = "") -> Request:
    arguments = {"creature": {"name": name}, "fields": [["side", side]]}
    return Request("add", arguments | ({"copies": copies} if copies else {}))


def in_place_of_a_blank(request: Request) -> Request | None:
    """The request to open a form with, if this one only adds a name that the library lacks."""
    creature, given = request.arguments.get("creature", {}), request.arguments
    if request.command != "add" or creature.keys() != {NAME} or given.get("fields"):
        return None
    return request_to_make(creature[NAME], FOES, given.get("copies", ""))


def request_to_edit(these: Sequence[Combatant]) -> Request:
    return Request("set", {"who": [who.id for who in these], "fields": []})


class SheetForm:
    """The screen keeps one while a form is open. It shows the sheet from a rehearsal."""

    def __init__(
        self, scope: Scope, rehearse: Callable[[Request], CommandContext], request: Request
    ) -> None:
        self._scope, self._rehearse = scope, rehearse
        self._wanted: list[str] = []
        self._known: dict[str, list[Known]] = {}
        self.is_new = request.command == "add"
        self._adopt(request)

    def _adopt(self, request: Request) -> None:
        """Make this the form's request. If its rehearsal is refused, the form stays as it was."""
        name = request.arguments["creature"]["name"] if self.is_new else ""
        tried = (
            request.with_arguments(creature={"name": name or _NAMELESS}) if self.is_new else request
        )
        if (context := self._rehearse(tried)).refusal:
            raise context.refusal
        everyone = context.encounter.by_id
        new = everyone.keys() - self._scope.encounter.by_id.keys()
        self.who = everyone[min(new) if self.is_new else request.arguments["who"][0]]
        self.request, self._name, self._known = request, name, {}
        self.blocks = self._blocks()

    @property
    def _pairs(self) -> list[Pair]:
        return list(self.request.arguments["fields"])

    @property
    def title(self) -> str:
        if self.is_new:
            return "A new character" if self.who.in_party else "A new foe"
        count = len(self.request.arguments["who"])
        return f"{self.who.name}'s sheet" + (f", and {count - 1} more" if count > 1 else "")

    @property
    def has_work(self) -> bool:
        pairs_at_first = 1 if self.is_new else 0  # A new one starts with its side.
        return bool(self._name) or len(self._pairs) > pairs_at_first

    def finished(self) -> Request:
        if self.is_new and not self._name:
            raise Refused("it needs a name")
        return self.request

    # Its cells

    def _blocks(self) -> list[Block]:
        game, who = self._scope.game, self.who
        sheet = Sheet(game, who, Purpose.MAKE if self.is_new else Purpose.EDIT, self._wanted)
        notes = Figures([self._core_cell("notes")])
        if who.marker:
            return [Figures([self._core_cell(NAME), self._core_cell("init")]), notes]
        points = [self._as_typed(cell) for cell in sheet.cells(game.pack.headline)]
        blocks = [
            Figures(self._head()),
            Figures(points),
            *sheet.all_blocks(),
            counter_cells.table(who),
        ]
        if not self.is_new:
            shown_as = Cell(SHOWN_AS, _SHOWN_AS, who.shown_as)
            core = map(self._core_cell, ("init", "group", "hidden", "at", "facing"))
            blocks.append(Figures([*core, shown_as]))
        return [block for block in (*blocks, notes) if cells_to_type([block])]

    def _head(self) -> list[Cell]:
        side = self._core_cell("side")
        side = side._replace(field=evolve(side.field, notes=tuple(_SIDES.items())))
        if not self.is_new:
            is_one = len(self.request.arguments["who"]) == 1
            return [self._core_cell(NAME), side] if is_one else [side]
        copies = self.request.arguments.get("copies", "")
        counted = (
            [Cell(_COPIES.name, _COPIES, copies, "1")] if copies or not self.who.in_party else []
        )
        return [self._core_cell(NAME)._replace(text=self._name), side, *counted]

    def _core_cell(self, name: str) -> Cell:
        field = next(each for each in sheet_edits.CORE if each.name == name)
        return Cell(name, field, sheet_edits.core_value(self.who, name))

    def _as_typed(self, cell: Cell) -> Cell:
        """Dice for hit points are not rolled until the form is done."""
        typed = next((text for key, text in reversed(self._pairs) if key == cell.key), "")
        return cell._replace(text=typed) if "d" in typed.casefold() else cell

    def first_figure(self) -> str:
        """The key of the first cell below the name's row."""
        return cells_to_type(self.blocks[1:])[0].key

    def is_filled_by(self, key: str, before: str) -> bool:
        """A new sheet's maximum is its points, unless the GM goes to it and says otherwise."""
        return self.is_new and key == f"max_{before}"

    def other_fields(self) -> list[Field]:
        """Those of the game that it does not show yet."""
        shown = {cell.key.partition(".")[0] for cell in cells_to_type(self.blocks)}
        return [field for name, field in self._scope.game.pack.sheet.items() if name not in shown]

    def show_field(self, name: str) -> str:
        """Add a rare field, or one of the GM's own, to the form. Returns its first cell's key."""
        pack, name = self._scope.game.pack, read_name(name)
        declared = find_field(
            [*sheet_edits.CORE, *pack.sheet.values(), *pack.layout.free.values()], name
        )
        self._wanted.append(declared.name if declared else name)
        self.blocks = self._blocks()
        keys = (cell.key for cell in cells_to_type(self.blocks))
        found = (key for key in keys if key_of(key.partition(".")[0]) == key_of(self._wanted[-1]))
        if (key := next(found, None)) is None:
            raise Refused(f"{quoted(name)} is set once it is in the fight")
        return key

    # Names that fill in their rows

    def known_for(self, cell: Cell) -> list[Known]:
        """What to offer in this cell, if it is the empty one that names a new record."""
        if not _is_a_records_name(cell) or cell.text:
            return []
        if cell.key not in self._known:
            self._known[cell.key] = self._find_known(cell)
        return self._known[cell.key]

    def _find_known(self, cell: Cell) -> list[Known]:
        pack = self._scope.game.pack
        if counter_cells.has_cell(cell):
            held = {key_of(counter.name) for counter in self.who.counters}
            return [Known({NAME: x}) for x in pack.layout.counters if key_of(x) not in held]
        field = pack.sheet[cell.key.partition(".")[0]]
        return known_records.for_a_sheet(self._scope, self.who, field)

    # Typing

    def take(self, cell: Cell, text: str, known: Known | None = None) -> str:
        """Put this text in that cell, or refuse it. Returns the key that the cell then has."""
        if _is_a_records_name(cell):
            return self._take_a_name(cell, known.name if known else text and read_name(text), known)
        if self.is_new and cell.key == NAME:
            self._adopt(self.request.with_arguments(creature={"name": text and read_name(text)}))
        elif cell.field is _COPIES:
            self._adopt(self.request.with_arguments(copies=text and str(parse(text).plain)))
        elif counter_cells.has_cell(cell):
            self._add(counter_cells.pairs_for(self.who, cell, text))
        else:
            try:
                self._add([[cell.key, self._checked(cell, text)]])
            except Refused as why:  # The cursor says which cell it is.
                raise Refused(str(why).removeprefix(f"{cell.key}: ")) from None
        return cell.key

    def _checked(self, cell: Cell, text: str) -> str:
        """The text for `set`, after the checks that only a form can make."""
        if cell.key == "side" and is_number(text):
            raise Refused("this is the side, party or foes: Enter keeps it, and figures come next")
        if cell.field.kind == "code" and text.isdecimal() and int(text):
            text = f"{text}D"  # Pips alone have a sign.
        is_free = key_of(cell.key) in map(key_of, self._scope.game.pack.layout.free)
        return show_value(cell.field.read(text)).replace("−", "-") if is_free and text else text

    def _take_a_name(self, cell: Cell, name: str, known: Known | None) -> str:
        field = cell.key.partition(".")[0]
        table = next(x for x in self.blocks if isinstance(x, Table) and cell in cells_to_type([x]))
        others = (line.name.text for line in table.lines if line.name.key != cell.key)
        if name and key_of(name) in map(key_of, others):
            raise Refused(f"there is one called {quoted(name)} already")
        if counter_cells.has_cell(cell):
            self._add(counter_cells.pairs_for(self.who, cell, name))
        else:
            figures = {k: v for k, v in known.record.items() if k != NAME} if known else {}
            pairs = [[key_in_a_record(field, name, k), show_value(v)] for k, v in figures.items()]
            self._add([[key_in_a_record(field, cell.text or name, NAME), name], *pairs])
        return key_in_a_record(field, name, NAME)

    def _add(self, pairs: Sequence[Pair]) -> None:
        """What is typed over is forgotten, unless a record has been named or renamed since."""
        fields = self._pairs
        for pair in pairs:
            if fields and fields[-1][0] == pair[0] and not pair[0].endswith(f".{NAME}"):
                fields.pop()
            elif "." not in pair[0]:
                fields = [each for each in fields if each[0] != pair[0]]
            fields.append(pair)
        self._adopt(self.request.with_arguments(fields=fields))


def _is_a_records_name(cell: Cell) -> bool:
    return cell.field.name == NAME and cell.key != NAME
