"""Irongaard: its score, its sheets, and what it offers to do."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from tracker.engine.facade import (
    Aftermath,
    BodyPart,
    Choices,
    Combatant,
    Encounter,
    Game,
    NextStep,
    Pack,
    Record,
    Refused,
    Score,
    SheetAction,
    SheetRules,
    parse,
    unknown,
)
from tracker.games.irongaard import body, one_action, ranks


class ByBodyPart(Score):
    """It keeps hit points for each part of the body."""

    def health(self, who: Combatant) -> float:
        parts = body.parts_of(self.pack, who)
        left = sum(part.left for part in parts.values())
        full = sum(part.full for part in parts.values())
        return min(left / full, *(parts[name].share_left for name in body.VITAL))

    def summary(self, who: Combatant) -> str:
        hurt = [part for part in body.parts_of(self.pack, who).values() if part.taken]
        if not hurt:
            return ""
        worst = min(hurt, key=lambda part: part.share_left)
        more = f", {len(hurt) - 1} more hurt" if len(hurt) > 1 else ""
        return f"{worst.name.replace('-', ' ')} {worst.score}{more}"


class Sheets(SheetRules):
    def settled(self, sheet: dict[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        parts = self.pack.tables["body"].names
        for record in given.get("body") or ():
            if record["name"] not in parts:
                raise Refused(unknown("body part", record["name"], parts))
        return sheet

    def rested(self, who: Combatant) -> dict[str, Any]:
        sheet = {key: value for key, value in super().rested(who).items() if key != "body"}
        records = []
        for part in body.parts_of(self.pack, who).values():
            record = {key: value for key, value in part.record.items() if key != "taken"}
            if record.keys() - {"name"}:
                records.append(record)
        return sheet | {"body": records} if records else sheet

    def known_records(self, who: Combatant, field: str) -> list[Record]:
        """A rank is for one of the groups that its weapons belong to."""
        if field != "ranks":
            return super().known_records(who, field)
        groups = (x.get("group") or x["name"] for x in self.pack.value(who, "weapons") or [])
        return [{"name": group} for group in dict.fromkeys(groups)]

    def body(self, who: Combatant) -> list[BodyPart]:
        parts = body.parts_of(self.pack, who).values()
        return [BodyPart(part.name, part.score, part.share_left, part.worn) for part in parts]


class OneOrSeveral(Choices):
    def why_no_action(self, who: Combatant) -> str:
        return "out of actions" if one_action.has_none_left(self.pack, who) else ""

    def for_several(self, what: SheetAction) -> SheetAction:
        if what.action != "aim":
            return what
        title = what.article.title if what.values else self.pack.actions["multi"].label
        return what._replace(action="multi", article=what.article._replace(title=title))


class Stars(Aftermath):
    def due(self, encounter: Encounter) -> Iterator[NextStep]:
        for who in encounter.party:
            held = [ranks.progress(self.pack, x) for x in self.pack.value(who, "ranks") or []]
            if stars := self.pack.value(who, "init_stars"):
                held.append(f"initiative {'★' * min(stars, ranks.STARS_TO_RISE)}")
            if held:
                yield NextStep("Stars", f"{who.name}: {'; '.join(held)}")
        for who in filter(self.choices.needs_care, encounter.party):
            text = f"{who.name} ({self.score.in_brief(who)}): heal it by your book's rate"
            yield NextStep("Healing", text)


class Irongaard(Game):
    aftermath_class = Stars
    score_class, sheets_class, choices_class = ByBodyPart, Sheets, OneOrSeveral
    played_by = "tracker.games.irongaard.play"

    def __init__(self, pack: Pack) -> None:
        """A house pack that has its own dice also says for itself how often they are rolled."""
        if pack.initiative.dice == parse("d20") and pack.options["initiative_each_round"]:
            pack = evolve(pack, initiative=pack.initiative._replace(each_round=True))
        super().__init__(pack)


GAME = Irongaard
