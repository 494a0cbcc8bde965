"""Real files for the tests to read, and ways of spoiling them."""

import codecs
import copy
import datetime
import re
from pathlib import Path

from tracker.storage.codec import to_plain
from tracker.views import json_data, results

FORMAT_1 = Path(__file__).parent / "migrations" / "format-1"
DOCS = Path(__file__).parents[2] / "docs"

EDITORS = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-no-bom": lambda text: text.encode("utf-16-le"),
}

_NUMBERS = (0, 1, -1, 2, 3, 7, 100, -50, 10**9, -(10**9))
_FRACTIONS = (0.5, -2.5, 1e-9, 0.0)
_TEXTS = (
    *("", " ", "x", "d6", "1D", "0", "-1d4", "2d20kh1", "d6!", "4dF", "1000d6", "-20%", "1.5"),
    *("none", "target", "name", "hp", "a b", "#1", "龍", "[/]", "\x1b[2J", "a\nb", "11+", "1-3"),
    *("int", "number", "dice", "code", "text", "flag", "choice", "list", "records", "any"),
)
_STRANGE = (True, False, [], {}, [[]], [{}], ["x"], [1], 10**30, float("nan"), datetime.date.min)


def blocks(page, language):
    """The fenced examples of a page of the manual."""
    text = (DOCS / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def _places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _places(data[key])


def mutated(data, random, donors=()):
    """A copy with a few values changed, most often for odd ones of the same type."""
    data = copy.deepcopy(data)
    for _ in range(random.choice((1, 1, 2, 3))):
        places = list(_places(data))
        holder, key = random.choice(places)
        other, other_key = random.choice(places + [p for d in donors for p in _places(d)])
        old, borrowed, how = holder[key], copy.deepcopy(other[other_key]), random.random()
        if how < 0.1:
            del holder[key]
        elif how < 0.2:
            holder[key] = copy.deepcopy(random.choice((*_STRANGE, *_TEXTS[:4], 1, borrowed)))
        elif isinstance(old, dict):
            old[str(other_key)] = borrowed
        elif isinstance(old, list):
            holder[key] = random.choice((old[:1], old[1:], old[::-1], old + old[:1], old[:-1]))
            holder[key] = copy.deepcopy(holder[key])
        elif isinstance(old, bool):
            holder[key] = not old
        elif isinstance(old, str):
            holder[key] = random.choice((random.choice(_TEXTS), str(other_key)))
        else:
            holder[key] = random.choice(_NUMBERS + _FRACTIONS)
    return data


def torn(data, random):
    """Bytes as a bad disk or a slip in an editor leaves them."""
    at = random.randrange(len(data))
    end = at + random.choice((0, 1, 5, 200))
    junk = random.choice(
        (b"", b"\0", b"\xff", b'"', b"[", b"\n", b"9", b"\n[[log]]\n", b"\n[end]\n")
    )
    return data[:at] if random.random() < 0.1 else data[:at] + junk + data[end:]


def as_far_as(expected, got):
    """`got` without the keys that later releases have added."""
    if isinstance(expected, dict) and isinstance(got, dict):
        return {key: as_far_as(expected[key], got[key]) for key in expected if key in got}
    if isinstance(expected, list) and isinstance(got, list) and len(expected) == len(got):
        return [as_far_as(*pair) for pair in zip(expected, got, strict=True)]
    return got


def assert_nothing_is_dropped(old, entry, names):
    """Each key of an older entry, as it stood in the file, against the entry as it is read now."""
    old, shown = dict(old), json_data.of_entry(entry)
    for version, opened in zip(old.pop("other_versions", ()), entry.other_versions, strict=True):
        assert_nothing_is_dropped(version, opened, names)
    for key in ("stack", "rolls", "totals", "rulings"):
        listed = old.pop(key, [])
        assert as_far_as(listed, shown.get(key, [])) == listed
    public = ([x for _, x, _ in each.pieces] for each in entry.sentences if each.is_public)
    assert " ".join(_spelt(parts, names) for parts in public) == _for_the_players(old, names)
    assert old.pop("text") == entry.text
    assert old.pop("without_hints", entry.story) == entry.story
    assert old.pop("quiet", False) <= entry.only_passes_the_turn
    if verdict := old.pop("verdict", None):
        assert verdict.get("effects", []) == results.effects_of(entry.verdict)
        assert (verdict["word"], verdict.get("success"), verdict.get("sums", "")) == entry.verdict[
            :3
        ]
    for key in ("about", "public", "public_account", "account"):
        old.pop(key, None)
    plain = to_plain(entry)
    for holder in (old, plain):  # The ranges now change one by one, which undoing them all tests.
        holder["changes"] = [
            x for x in holder.get("changes", ()) if not x["at"].startswith("ranges")
        ]
    assert as_far_as(old, plain) == old


def _for_the_players(old, names):
    """The present format says nothing to them of whose turn it is."""
    text = _spelt(old.get("public", ""), names)
    return re.sub(r"(^|(?<=\. ))[^.]*'s turn(, in round [0-9]+)?\. ?", "", text).strip()


def _spelt(parts, names):
    return "".join(names.get(x, "?") if type(x) is int else getattr(x, "words", x) for x in parts)
