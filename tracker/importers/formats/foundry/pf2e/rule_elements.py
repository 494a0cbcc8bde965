"""The bonuses and ranks that a character's feats and gear always give, by their rule elements."""

from collections import defaultdict
from collections.abc import Iterator

from tracker.importers import size_limits
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import members_at, raw_at, text_at, texts_at
from tracker.importers.json_values import JsonObject

_STACKING = ("", "untyped")


class RuleElements:
    """Those of one character that need no circumstance, while its figures are worked out."""

    def __init__(self, items: list[Item], level: int) -> None:
        self.level = level
        self.rules = [
            rule
            for item in filter(_is_in_use, items)
            for rule in members_at(item.system, "rules")
            if not rule.get("predicate") and not rule.get("ignored")
        ]
        size_limits.check_fields(len(self.rules))

    def bonus(self, *selectors: str, item_bonus: int = 0) -> int:
        """Of each type only the best bonus and the worst penalty count."""
        by_type = defaultdict(list, item=[item_bonus])
        for rule, value in self._with_values("FlatModifier"):
            if not {*selectors}.isdisjoint(texts_at(rule, "selector")):
                by_type[text_at(rule, "type")].append(value)
        return sum(
            sum(values) if kind in _STACKING else max(0, *values) + min(0, *values)
            for kind, values in by_type.items()
        )

    def rank(self, name: str) -> int:
        """As under `system.saves.will.rank`. 0 if nothing raises it."""
        ranks = (
            value
            for rule, value in self._with_values("ActiveEffectLike")
            if text_at(rule, "path").endswith(f".{name}.rank") and rule.get("mode") == "upgrade"
        )
        return max(ranks, default=0)

    def _with_values(self, key: str) -> Iterator[tuple[JsonObject, int]]:
        for rule in (each for each in self.rules if each.get("key") == key):
            if isinstance(value := rule.get("value"), int):
                yield rule, value
            elif value in ("@actor.level", "@actor.system.details.level.value"):
                yield rule, self.level


def _is_in_use(item: Item) -> bool:
    if "equipped" not in item.system:
        return item.type not in ("effect", "condition")  # Those pass, and are left out.
    is_uninvested = raw_at(item.system, "equipped.invested") is False
    is_carried = text_at(item.system, "equipped.carryType") in ("worn", "held")
    return is_carried and not is_uninvested and raw_at(item.system, "equipped.inSlot") is not False
