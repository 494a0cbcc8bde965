"""Reading one note: its encounters, or with none, its stat blocks."""

import re

from tracker.errors import Refused
from tracker.importers import size_limits
from tracker.importers.formats.obsidian import encounters, fences, inheritance, links, loose_yaml
from tracker.importers.formats.obsidian.bestiary import Bestiary, Statblock
from tracker.importers.formats.obsidian.fences import FrontMatter, Passage
from tracker.importers.formats.obsidian.statblock import BONUS_KEYS, SOURCE_KEYS, normalised
from tracker.importers.json_values import JsonObject, as_list, first_value
from tracker.importers.roster_builder import RosterBuilder
from tracker.text import key_of

_NAME_LINE = re.compile(r"^ ?name:(.*)", re.I | re.M)
# Properties of the note, rather than of its creature.
_NOTE_KEYS = (
    *("tags", "tag", "aliases", "alias", "title", "cssclass", "cssclasses", "notetype"),
    *("created", "updated", "modified", "obsidianuimode", "publish", "statblock-link"),
)


def recognises(text: str) -> bool:
    return fences.has_fence(text) or fences.front_matter(text) is not None


def read(text: str, builder: RosterBuilder) -> str:
    builder.decimal_mark = "."
    found = fences.passages(text)
    size_limits.check_roster(len(found["statblock"]))
    statblocks = [_statblock(passage, builder) for passage in found["statblock"]]
    statblocks = [statblock for statblock in statblocks if statblock.block != {}]
    if front_matter := fences.front_matter(text):
        _add_front_matter(front_matter, statblocks, builder)
    if len(statblocks) == 1:
        _add_initiative(statblocks[0], fences.initiatives_outside(text), builder)
    bestiary = Bestiary(statblocks, builder)
    bestiary.build()
    if not encounters.read(found["encounter"], bestiary, builder):
        for statblock in statblocks:
            if statblock.creature:
                builder.put(statblock.creature)
    elif unused := bestiary.unused_names():
        builder.note("left out, as no encounter lists it", *unused)
    return "Obsidian note"


def _statblock(passage: Passage, builder: RosterBuilder) -> Statblock:
    """One whose YAML has a fault still has its name, so that an encounter cannot pass over it."""
    passage = passage._replace(text=links.statblock_yaml(passage.text))
    try:
        block = normalised(loose_yaml.load_mending(passage, builder))
    except Refused as why:
        name_line = _NAME_LINE.search(passage.text)
        name = links.name_in(name_line[1].strip(" \"'")) if name_line else ""
        faulty = Statblock(passage.line, name, block=None)
        builder.add_fault(faulty.where, why)
        return faulty
    return Statblock(passage.line, links.name_in(first_value(block, "name", *SOURCE_KEYS)), block)


def _add_front_matter(
    front_matter: FrontMatter, statblocks: list[Statblock], builder: RosterBuilder
) -> None:
    """It fills the gaps of the fence that shows the same creature, or else it is a creature."""
    own = _statblock(front_matter.passage, builder)
    fence = next((item for item in statblocks if key_of(item.name) == key_of(own.name)), None)
    if statblocks and not fence and (front_matter.is_inline or not own.name):
        fence = statblocks[0]
    if own.block is not None:
        if not own.name and builder.path:
            own.name = builder.path.stem  # As the plugin does.
        aliases = as_list(first_value(own.block, "aliases", "alias"))
        (fence or own).aliases = tuple(filter(None, map(links.name_in, aliases)))
        own.block = {key: value for key, value in own.block.items() if key not in _NOTE_KEYS}
    if fence is None:
        statblocks.insert(0, own)
    elif own.block is None:
        fence.block = None
    elif fence.block is not None:
        fence.name = fence.name or own.name
        fence.block = _over_front_matter(fence.block, own.block, own.name)


def _add_initiative(statblock: Statblock, bonuses: set[int], builder: RosterBuilder) -> None:
    """The 5e layout shows no initiative, so a note about one creature may give it elsewhere."""
    block = statblock.block
    if block is not None and len(bonuses) == 1 and first_value(block, *BONUS_KEYS) is None:
        statblock.block = block | {"modifier": f"{bonuses.pop():+}"}
        builder.note("the initiative bonus is from outside the fence", statblock.name)


def _over_front_matter(fence: JsonObject, properties: JsonObject, name: str) -> JsonObject:
    """A fence's `monster:` that names the front matter's creature has done its work here."""
    fence = {
        key: value
        for key, value in fence.items()
        if key not in SOURCE_KEYS or key_of(links.name_in(value)) != key_of(name)
    }
    # These still have to be applied to whatever the creature extends.
    pending = {
        key: value
        for key, value in (properties | fence).items()
        if key in SOURCE_KEYS or key.endswith("-")
    }
    return inheritance.merged(inheritance.merged({}, properties), fence) | pending
