"""A character's stored values, and the modifiers that bear on each of its figures."""

from collections import defaultdict

from tracker.games.fifth_edition.for_importers import proficiency_bonus
from tracker.importers.d20.abilities import modifier_of_score
from tracker.importers.formats.dnd_beyond import codes, modifiers
from tracker.importers.formats.dnd_beyond.classes import ClassFeature, classes_of
from tracker.importers.formats.dnd_beyond.codes import Custom
from tracker.importers.formats.dnd_beyond.modifiers import Modifier
from tracker.importers.formats.dnd_beyond.scores import scores_of
from tracker.importers.json_paths import members_at, text_at, texts_at, whole_at
from tracker.importers.json_values import JsonObject, as_whole
from tracker.importers.roster_builder import RosterBuilder
from tracker.importers.size_limits import check_fields, clipped

_ADDS_PROFICIENCY = "1"  # Among a modifier's `bonusTypes`.


class Character:
    """One character while it is read. `reader.read` makes it, and each figure is asked of it."""

    def __init__(self, tree: JsonObject, builder: RosterBuilder) -> None:
        self.tree = tree
        self.builder = builder
        self.name = clipped(text_at(tree, "name"))
        self.classes = classes_of(tree)
        self.level = sum(each.taken.levels for each in self.classes)
        self.proficiency = proficiency_bonus(self.level)
        self.equipped = [item for item in members_at(tree, "inventory") if item.get("equipped")]
        in_force = list(modifiers.in_force(tree, self.classes))
        check_fields(len(in_force))
        self.scores = scores_of(tree, in_force)
        self._by_type: defaultdict[str, list[Modifier]] = defaultdict(list)
        for each in in_force:
            self._by_type[each.type].append(each)
        self._customs = {
            (whole_at(each, "typeId"), text_at(each, "valueId")): each.get("value")
            for each in members_at(tree, "characterValues")
        }
        self.has_off_hand_weapon = any(
            self.custom(Custom.OFF_HAND, text_at(item, "id")) for item in self.equipped
        )

    def note(self, line: str, what: str = "") -> None:
        self.builder.note(line, f"{self.name} ({clipped(what)})" if what else self.name)

    def ability_modifier(self, ability: str) -> int:
        return modifier_of_score(self.scores[ability])

    def feature(self, name: str) -> ClassFeature | None:
        reached = (feature for own in self.classes for feature in own.reached())
        return next((feature for feature in reached if feature.name == name), None)

    def modifiers(self, of_type: str, *subtypes: str) -> list[Modifier]:
        """The modifiers of this type, and of any subtypes named, whatever they need."""
        return [each for each in self._by_type[of_type] if not subtypes or each.subtype in subtypes]

    def constant(self, of_type: str, *subtypes: str) -> list[Modifier]:
        """As `modifiers`, less any with a circumstance or dice. The GM is told of those."""
        found = []
        for each in self.modifiers(of_type, *subtypes):
            if each.restriction or each.dice:
                self.leave_out(each)
            else:
                found.append(each)
        return found

    def leave_out(self, modifier: Modifier) -> None:
        what = f"{modifier.source or modifier.origin}: {modifier.subtype.replace('-', ' ')}"
        self.note("left to you, as it needs a circumstance or a roll", what)

    def has(self, of_type: str, *subtypes: str) -> bool:
        return any(not each.restriction for each in self.modifiers(of_type, *subtypes))

    def worth(self, modifier: Modifier) -> int:
        """Its number, with the ability or the proficiency bonus that it adds."""
        worth = modifier.number
        if ability := codes.ABILITIES.get(whole_at(modifier.stored, "statId")):
            worth += self.ability_modifier(ability)
        if _ADDS_PROFICIENCY in texts_at(modifier.stored, "bonusTypes"):
            worth += self.proficiency
        return worth

    def bonus(self, *subtypes: str) -> int:
        return sum(map(self.worth, self.constant("bonus", *subtypes)))

    def custom(self, kind: Custom, about: object = "") -> object:
        """What the player has typed. `about` is the id of the item, skill or ability."""
        return self._customs.get((kind, str(about)))

    def custom_number(self, kind: Custom, about: object = "") -> int | None:
        value = self.custom(kind, about)
        what = f"{kind.name.replace('_', ' ').lower()} in characterValues"
        return None if value in (None, "") else as_whole(value, what)

    def custom_bonus(self, *kinds: Custom, about: object = "") -> int:
        return sum(self.custom_number(kind, about) or 0 for kind in kinds)

    def name_of(self, item: JsonObject) -> str:
        """Without the comma of `Longsword, +1`, which would part it in a list."""
        own_name = self.custom(Custom.NAME, text_at(item, "id"))
        is_renamed = isinstance(own_name, str) and own_name.strip()
        return (str(own_name) if is_renamed else text_at(item, "definition.name")).replace(",", "")
