"""The hidden rows and merged cells of a worksheet, which openpyxl's fast reader leaves out."""

from typing import NamedTuple
from xml.parsers import expat

from attrs import Factory, define


class Merge(NamedTuple):
    """The leftmost column of some merged cells, whose value is in `first_row`."""

    column: int  # From 0.
    first_row: int
    last_row: int


@define
class SheetLayout:
    """What `read` finds in one sheet. It lives until that sheet's rows are loaded."""

    hidden_rows: set[int] = Factory(set)
    merges: list[Merge] = Factory(list)
    _row_number: int = 0

    def take_element(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name == "row":
            self._row_number = int(float(attributes.get("r", self._row_number + 1)))
            if attributes.get("hidden") in ("1", "true"):
                self.hidden_rows.add(self._row_number)
        elif name == "mergeCell":
            from openpyxl.utils import range_boundaries

            left, top, _, bottom = range_boundaries(attributes["ref"])
            if left and top and bottom:
                self.merges.append(Merge(column=left - 1, first_row=top, last_row=bottom))


def read(xml: bytes) -> SheetLayout:
    layout = SheetLayout()
    if b"hidden" in xml or b"mergeCell" in xml:
        parser = expat.ParserCreate()
        parser.StartElementHandler = layout.take_element
        parser.Parse(xml, True)
    return layout
