"""A description as plain text, with markup such as `@Check[reflex|dc:17]` written out."""

import re

from tracker.importers.d20.book_wording import joined
from tracker.importers.formats.foundry.documents import BRACKETED, LABEL, written_out
from tracker.importers.roster_builder import RosterBuilder

_ENRICHER = re.compile(
    rf"(?:\[\[(?P<roll>{BRACKETED})\]\]|@(?P<kind>[A-Za-z]++)\[(?P<inside>{BRACKETED})\]){LABEL}"
)
_DAMAGE_KINDS = re.compile(r"\[([^\[\]]*+)\](,?)")
_FOUNDRY_ID = re.compile(r"(?=.*[0-9]|.*[A-Z]{2})[A-Za-z0-9]{16}")


def plain(markup: str, builder: RosterBuilder) -> str:
    return written_out(markup, _ENRICHER, lambda found: found["label"] or _words(found, builder))


def _words(found: re.Match[str], builder: RosterBuilder) -> str:
    if found["kind"] is None:
        command, _, rest = found["roll"].partition(" ")
        return _damage((rest if command.startswith("/") else found["roll"]).partition("#")[0])
    first, *rest = found["inside"].split("|")
    options = {key: value for key, _, value in (part.partition(":") for part in [first, *rest])}
    kind = options.get("type", first)
    match found["kind"]:
        case "Damage":
            return _damage(first)
        case "Template":
            return f"{options.get('distance', '?')}-foot {kind}"
        case "Check":
            is_basic = options.get("basic", "false") != "false"
            dc = f"DC {options['dc']}" if options.get("dc", "").isdigit() else ""
            return joined([dc, "basic" if is_basic else "", kind.title()], " ")
    name = first.rpartition(".")[2]
    if found["kind"] == "Localize":
        name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
        builder.note("left out, rules text that Foundry keeps outside the file", name)
        return f"See {name} in the rules."
    if len(name) == 16 and _FOUNDRY_ID.fullmatch(name):
        builder.note("a link that has no name in the file is shown as (link)")
        return "(link)"
    return name


def _damage(formula: str) -> str:
    """`2d6[fire],1d4[persistent,acid]` as `2d6 fire plus 1d4 persistent acid`."""

    def kinds(found: re.Match[str]) -> str:
        return f" {found[1].replace(',', ' ')}{' plus ' if found[2] else ''}"

    words = _DAMAGE_KINDS.sub(kinds, formula)
    return re.sub(r"[({]([0-9d+\- ]++)[)}]", r"\1", words).strip()
