"""A description as plain text, with markup such as `[[/attack extended]]` written out."""

import re
from typing import NamedTuple

from tracker import limits
from tracker.errors import Refused
from tracker.importers.d20.abilities import ABILITY_NAMES
from tracker.importers.d20.book_wording import joined
from tracker.importers.formats.foundry.dnd5e.activities import Activity, Damage, damage_words
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.dnd5e.preparation import SKILLS
from tracker.importers.formats.foundry.documents import BRACKETED, LABEL, Item, written_out
from tracker.importers.json_paths import raw_at, text_at, texts_at
from tracker.text import capitalised

_ENRICHER = re.compile(
    rf"(?:\[\[(?P<command>{BRACKETED})\]\]|[@&](?P<link>[A-Za-z]++)\[(?P<target>[^\[\]]*+)\]){LABEL}"
)
_OPTION = re.compile(r"(?<!\w)(\w++)=(\"[^\"]*+\"|\S++)")
_FLAGS = {"average", "extended", "temp", "twoHanded", "lowercase", "uppercase", "capitalize"}
_ROLLS = ("/r", "/roll", "/gmr", "/gmroll", "/br", "/blindroll", "/pr", "/publicroll", "/sr")
_UNITS = {"ft": "feet", "mi": "miles", "m": "meters"}
_CHECK_NAMES = ABILITY_NAMES | SKILLS


class _Enricher(NamedTuple):
    """The inside of `[[/damage 2d6 fire average activity=abc]]`."""

    verb: str
    words: list[str]
    flags: set[str]
    options: dict[str, str]


def _read_enricher(text: str) -> _Enricher:
    options = {key: value.strip('"') for key, value in _OPTION.findall(text)}
    verb, *rest = _OPTION.sub("", text).split() or [""]
    words = [word for word in rest if word not in _FLAGS]
    return _Enricher(verb, words, _FLAGS.intersection([*rest, *options.values()]), options)


class Description:
    """Writes out the HTML of one item or biography, and lives only for that."""

    def __init__(self, actor: Actor, activities: list[Activity], item: Item | None = None) -> None:
        self.actor = actor
        self.item = item
        self.activities = activities
        self.written = 0

    def plain(self, markup: str) -> str:
        return written_out(markup, _ENRICHER, self._replacement)

    def _replacement(self, found: re.Match[str]) -> str:
        label = found["label"] or ""
        if found["link"]:
            words = label or self._link(found["link"], found["target"])
        elif label and not found["command"].startswith("lookup"):
            words = label
        else:
            words = self._command_words(found["command"]) or label
        if not words:
            line = "a link or a roll that cannot be written out is left as it is"
            self.actor.note(line, found[0])
        # A short enricher can stand for a long text.
        self.written += len(words)
        if self.written > limits.LINE + len(found.string):
            raise Refused("a description is too long once its rolls and links are written out")
        return words[: limits.FORMULA] or found[0]

    def _link(self, kind: str, target: str) -> str:
        if kind.lower().startswith("refer"):
            name = _read_enricher(f"reference {target}")
            words = " ".join(name.words) or next(iter(name.options.values()), "")
            return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", words)
        return self._item_name(target.partition(" ")[0])

    def _item_name(self, address: str) -> str:
        item = self.actor.items_by_id.get(address.rpartition(".")[2])
        return item.name if item else self.actor.names_by_source.get(address, "")

    def _command_words(self, text: str) -> str:
        enricher = _read_enricher(text)
        match enricher.verb:
            case "lookup":
                return _styled(self._lookup(enricher), enricher.flags)
            case "/attack":
                return self._attack(enricher)
            case "/damage":
                return self._damage(enricher)
            case "/heal" | "/healing":
                return joined(str(part._replace(kind="")) for part in self._parts(enricher, "heal"))
            case "/save" | "/concentration":
                return self._test(enricher, "save", "saving throw")
            case "/check" | "/skill" | "/tool":
                return self._test(enricher, "check", "check")
            case "/item":
                name = " ".join(enricher.words) or (self.item.name if self.item else "")
                return self._item_name(name) if "." in name and " " not in name else name
            case verb if verb in _ROLLS:
                return self.actor.substituted(" ".join(enricher.words).partition("#")[0])
            case verb if verb.startswith("/"):
                return ""
        return str(self.actor.roll(text.partition("#")[0]))

    def _activity(self, enricher: _Enricher, *types: str) -> Activity | None:
        """The one that the command names, or else the first of the first type that there is."""
        if wanted := enricher.options.get("activity"):
            return next((x for x in self.activities if x.stored.get("_id") == wanted), None)
        return next((x for kind in types for x in self.activities if x.type == kind), None)

    def _lookup(self, enricher: _Enricher) -> str:
        path = "".join(enricher.words[:1]).removeprefix("@")
        if path.startswith("item."):
            item = self.actor.items_by_id.get(enricher.options.get("item", "none"), self.item)
            return text_at(item.system, path.removeprefix("item.")) if item else ""
        if activity := self._activity(enricher):
            return self._lookup_in(activity, path)
        return self.actor.text(path)

    def _lookup_in(self, activity: Activity, path: str) -> str:
        stored = activity.stored
        if path in ("save.dc.value", "check.dc.value"):
            return str(activity.save_dc)
        if path == "healing.formula":
            return joined(str(part.roll) for part in activity.damage)
        if path == "target.affects.labels.statblock":
            count = text_at(stored, "target.affects.count")
            kind = text_at(stored, "target.affects.type") or "target"
            if not count and raw_at(stored, "target.template.type"):
                return f"each {kind}"
            return f"one {kind}" if count in ("", "1") else f"{count} {kind}s"
        text = text_at(stored, path) or text_at(activity.item.system, path)
        return _UNITS.get(text, self.actor.substituted(text))

    def _attack(self, enricher: _Enricher) -> str:
        to_hit = "" if self.actor.has_2024_rules else " to hit"
        if formula := enricher.options.get("formula") or " ".join(enricher.words):
            return f"{self.actor.total(formula):+}{to_hit}"
        activity = self._activity(enricher, "attack")
        if activity is None:
            return ""
        if "extended" in enricher.flags:
            return activity.attack_line
        return f"{activity.attack_bonus:+}{to_hit}"

    def _damage(self, enricher: _Enricher) -> str:
        parts = self._parts(enricher, "attack", "damage", "save", "")
        if parts and "extended" in enricher.flags:
            return f"Hit: {damage_words(parts)}"
        return damage_words(parts).removesuffix(" damage")

    def _parts(self, enricher: _Enricher, *types: str) -> list[Damage]:
        """The damage that the command spells out, or else that of its activity."""
        kinds = [word for word in enricher.words if word.isalpha()]
        terms = [word for word in enricher.words if not word.isalpha()]
        if formula := enricher.options.get("formula") or " ".join(terms):
            kind = enricher.options.get("type") or " or ".join(kinds)
            return [Damage(self.actor.roll(formula), kind)]
        for kind in types:
            if (activity := self._activity(enricher, kind)) and activity.damage:
                is_two_handed = "twoHanded" in enricher.flags
                return activity.two_handed_damage if is_two_handed else activity.damage
        return []

    def _test(self, enricher: _Enricher, kind: str, noun: str) -> str:
        """A save or a check, as in `DC 13 Strength (Athletics)`."""
        options = enricher.options
        codes = [options.get(key, "") for key in ("ability", "skill", "tool")]
        codes += [word for word in enricher.words if not word.isdigit()]
        dc = options.get("dc") or next(filter(str.isdigit, enricher.words), "")
        if not any(codes) and (activity := self._activity(enricher, kind)):
            dc = str(activity.save_dc)
            codes = texts_at(activity.stored, f"{kind}.ability")
            codes += texts_at(activity.stored, f"{kind}.associated")
        names = [_CHECK_NAMES.get(code, code).title() for code in codes if code]
        abilities = joined((x for x in names if x.lower() in ABILITY_NAMES.values()), " or ")
        skills = joined((x for x in names if x.lower() not in ABILITY_NAMES.values()), " or ")
        words = [
            f"DC {self.actor.total(dc)}" if dc else "",
            abilities,
            f"({skills})" if skills and abilities else skills,
            noun if options.get("format") == "long" else "",
        ]
        return joined(words, " ")


def _styled(text: str, flags: set[str]) -> str:
    if "lowercase" in flags:
        return text.lower()
    if "uppercase" in flags:
        return text.upper()
    return capitalised(text) if "capitalize" in flags else text
