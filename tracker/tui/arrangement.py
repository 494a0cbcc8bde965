"""Where each pane goes on the GM's screen. Room goes to what needs it, and nothing moves
unless that would show more.

    wide:   list  | actor  | builder, or       narrow:   list | actor      or   actor  | builder
            map   | target | the last result                  | target          target |
            log            |                             verdict, log

The target's sheet and the map move to another column, or into the place of the guide, where they
fit better.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from textual.geometry import Region, Size

from tracker.tui import frame
from tracker.tui.mode import Place

WIDE = 110
_WIDEST_LIST, _WIDEST_SIDE, _NARROWEST_SIDE = 60, 76, 42
_LEAST_PANE = frame.ENDS + 1
_VERDICT = frame.ENDS + 3
_ROOM_FOR_VERDICT_AND_LOG = 26
_WORTH_A_MOVE = 5  # Of what is out of sight. The eye has to find a pane that has moved.


class Slot(IntEnum):  # A plain Enum is slow to hash.
    LIST = auto()
    DRAWING = auto()  # The map, or an action's picture or table.
    ACTOR = auto()
    TARGET = auto()
    LOG = auto()
    VERDICT = auto()
    RESULT = auto()
    MODE = auto()  # The present mode's own pane.


class Need(NamedTuple):
    """In rows, without the frame."""

    foremost: int
    whole: int
    weight: int = 2  # How much each row that is out of sight counts.
    details: int = 0  # Further rows, which it leaves out sooner than scroll.


Regions = dict[Slot, Region]


class Contents(NamedTuple):
    """What there is to show after one key."""

    place: Place
    needs: Mapping[Slot, Callable[[int], Need]]  # For the width within the frame.
    has_a_result: bool = False  # Otherwise its pane has only the guide.
    result_is_latest: bool = False


def arranged(size: Size, contents: Contents, present: Regions) -> Regions:
    """`present` is the last arrangement that had sheets in it."""
    options = _options(size, contents)
    first = next(options)
    at_best = _at_best(size, first, contents)
    if _fits(present, first) and _out_of_sight(present, contents) <= at_best:
        return present
    if not _out_of_sight(first, contents) and not _moves(present, first):
        return first

    def rank(regions: Regions) -> int:
        return _out_of_sight(regions, contents) + _WORTH_A_MOVE * _moves(present, regions)

    others = [first, *options]
    is_still_one = any(_fits(present, each) for each in others)
    return min([present, *others] if is_still_one else others, key=rank)


def _at_best(size: Size, usual: Regions, contents: Contents) -> int:
    """What is out of sight however the panes stand: the end of a list that is too long."""
    if Slot.LIST not in usual:
        return 0
    below = min(sum(foot.values()) for foot in _feet(size.height, contents, size.width >= WIDE))
    tallest = usual[Slot.LIST]._replace(height=size.height - below)
    return _out_of_sight({Slot.LIST: tallest}, contents)


def log_width(width: int) -> int:
    """Within its frame, between actions."""
    return width - _side(width) - 2 * frame.SIDE


def _side(width: int) -> int:
    return min(max(width * 3 // 8, _NARROWEST_SIDE), _WIDEST_SIDE) if width >= WIDE else 0


def _moves(present: Regions, fresh: Regions) -> bool:
    """Whether any pane goes to another column."""
    return any(present[slot].x != fresh[slot].x for slot in present.keys() & fresh.keys())


def _fits(present: Regions, fresh: Regions) -> bool:
    """Whether they have the same panes in the same columns, down to the same row."""

    def outline(regions: Regions) -> object:
        columns = {slot: (region.x, region.width) for slot, region in regions.items()}
        return columns, max((region.bottom for region in regions.values()), default=0)

    return outline(present) == outline(fresh)


def _out_of_sight(regions: Regions, contents: Contents) -> int:
    """The foremost rows count twice. The guide never has room that another pane lacks."""
    count, shows_the_guide = 0, Slot.RESULT in regions and not contents.has_a_result
    for slot in regions.keys() & contents.needs.keys():
        need = contents.needs[slot](regions[slot].width - 2 * frame.SIDE)
        room = regions[slot].height - frame.ENDS
        count += need.weight * (max(need.whole - room, 0) + max(need.foremost - room, 0))
        could_use_it = Slot.DRAWING in regions if slot is Slot.LIST else slot is not Slot.DRAWING
        if shows_the_guide and could_use_it and need.whole + need.details > room:
            count += 2 * _WORTH_A_MOVE
    return count


def _options(size: Size, contents: Contents) -> Iterator[Regions]:
    """The usual one first."""
    (width, height), place = size, contents.place
    is_wide, side = width >= WIDE, _side(width)
    left = min((width - side) * 8 // 15, _WIDEST_LIST) if is_wide else width // 2
    if place is Place.PAGE or (place is Place.FORM and not is_wide):
        yield {Slot.MODE: size.region}
    elif place is Place.BUILDER and not is_wide:
        sheets = width - min(width * 47 // 80, _WIDEST_SIDE)
        slots = [Slot.DRAWING, Slot.ACTOR, Slot.TARGET]
        stacked = _column(Region(0, 0, sheets, height), slots, contents)
        yield stacked | {Slot.MODE: Region(sheets, 0, width - sheets, height)}
    elif place in (Place.ACROSS, Place.FORM):
        log = _usual_log(height) if is_wide and place is Place.ACROSS else 0
        left = left if is_wide else width * 17 // 40
        listed = _column(Region(0, 0, left, height - log), [Slot.LIST, Slot.DRAWING], contents)
        below = {Slot.LOG: Region(0, height - log, width, log)} if log else {}
        yield listed | below | {Slot.MODE: Region(left, 0, width - left, height - log)}
    else:
        yield from _beside_the_sheets(size, contents, left, side)


def _usual_log(height: int) -> int:
    return max(height * 22 // 100, 6)


def _beside_the_sheets(size: Size, contents: Contents, left: int, side: int) -> Iterator[Regions]:
    height, people = size.height, size.width - side
    at_the_side = Region(people, 0, side, height)
    usual_side = [Slot.MODE if contents.place is Place.BUILDER else Slot.RESULT]
    listed, actor, has = [Slot.LIST, Slot.DRAWING], [Slot.ACTOR], contents.needs.keys()
    ways = [(listed, [*actor, Slot.TARGET], usual_side)]
    the_list = contents.needs[Slot.LIST](left - 2 * frame.SIDE)
    if Slot.TARGET in has and the_list.whole + frame.ENDS + _LEAST_PANE < height:
        ways.append(([Slot.LIST, Slot.TARGET, Slot.DRAWING], actor, usual_side))
    if Slot.DRAWING in has:
        ways.append(([Slot.LIST, Slot.TARGET], [*actor, Slot.DRAWING], usual_side))
    if side and usual_side == [Slot.RESULT] and not contents.has_a_result:  # The guide may go.
        ways += [(listed, actor, [Slot.TARGET])] if Slot.TARGET in has else []
        ways += [([Slot.LIST], actor, [Slot.TARGET, Slot.DRAWING])] if Slot.DRAWING in has else []
    for first, second, third in ways:
        for foot in _feet(height, contents, is_wide=bool(side)):
            top = max(height - sum(foot.values()), 0)
            regions = _column(Region(0, 0, left, top), first, contents)
            regions |= _column(Region(left, 0, people - left, top), second, contents)
            regions |= _stacked(Region(0, top, people, height - top), foot)
            if side and third is usual_side:
                regions[third[0]] = at_the_side
            elif side:
                regions |= _column(at_the_side, third, contents)
            yield regions


def _feet(height: int, contents: Contents, is_wide: bool) -> list[dict[Slot, int]]:
    """The heights of what lies below the list and the sheets: as usual, and at its least."""
    if is_wide:
        return [{Slot.LOG: _usual_log(height)}, {Slot.LOG: _LEAST_PANE + 1}]
    if contents.has_a_result and height >= _ROOM_FOR_VERDICT_AND_LOG:
        return [{Slot.VERDICT: _VERDICT, Slot.LOG: log} for log in (_VERDICT, _LEAST_PANE)]
    if contents.result_is_latest:
        return [{Slot.VERDICT: _VERDICT}]
    return [{Slot.LOG: _VERDICT}, {Slot.LOG: _LEAST_PANE}]


def _column(region: Region, slots: Sequence[Slot], contents: Contents) -> Regions:
    """Each gets its foremost rows, and then the rest. A drawing takes all that is left over."""
    inside = region.width - 2 * frame.SIDE
    needs = {slot: contents.needs[slot](inside) for slot in slots if slot in contents.needs}
    heights = dict.fromkeys(needs, 0)
    takers = [Slot.DRAWING] if Slot.DRAWING in needs else [x for x in needs if x is not Slot.LIST]
    for wanted in (
        dict.fromkeys(needs, _LEAST_PANE),
        {slot: need.foremost + frame.ENDS for slot, need in needs.items()},
        {slot: need.whole + frame.ENDS for slot, need in needs.items()},
        dict.fromkeys(takers or needs, region.height),
    ):
        _share(region.height, wanted, heights)
    return _stacked(region, heights)


def _share(room: int, wanted: Mapping[Slot, int], heights: dict[Slot, int]) -> None:
    """Whoever lacks less than an equal share of what is left gets just that."""
    lacking = sorted(wanted, key=lambda slot: wanted[slot] - heights[slot])
    for done, slot in enumerate(lacking):
        fair = (room - sum(heights.values())) // (len(lacking) - done)
        heights[slot] += max(min(wanted[slot] - heights[slot], fair), 0)


def _stacked(region: Region, heights: Mapping[Slot, int]) -> Regions:
    regions, top = {}, region.y
    for slot, height in heights.items():
        regions[slot] = Region(region.x, top, region.width, height)
        top += height
    return regions
