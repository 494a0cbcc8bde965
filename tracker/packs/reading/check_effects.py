"""Checking the names that a pack's formulas and effects use, once all of it has been read."""

import re
from collections.abc import Collection
from typing import get_args

from tracker.dice.formula import Formula
from tracker.errors import Refused, nearest, quoted
from tracker.model import timers
from tracker.model.effects import Until
from tracker.packs.effects import Effect, ReactionRule, Trigger, ZoneRule
from tracker.packs.formula_names import (
    COUNTER,
    EARLIER,
    HARM,
    LEVEL,
    LOST,
    NEEDED,
    OF_A_RESULT,
    Names,
)
from tracker.packs.pack import Action, ConditionRule, Pack
from tracker.packs.reading.checker import Checker, row_place
from tracker.packs.reading.shapes import formula_of
from tracker.packs.roll_rule import Figure, RollRule
from tracker.packs.tables import roll_table_names
from tracker.text import key_of

ALL_KINDS = "all"
_NEARLY = 0.75  # How alike two names are, from 0 to 1, with two letters of four swapped.


class EffectChecker:
    """Checks that each name in a pack's formulas and effects stands for something.

    `read_pack` makes one for each pack. Each method checks the thing that it is named after.
    """

    def __init__(self, check: Checker, pack: Pack) -> None:
        self._check, self._pack = check, pack
        self._of_the_sheet = Names(pack.sheet, gear="", keys={})

    def check_pack(self) -> None:
        pack = self._pack
        for name, rule in pack.conditions.items():
            self._condition(rule, f"conditions.{name}")
        for trigger in pack.triggers:
            self._trigger(trigger, f"triggers.{trigger.name}", of_a_condition=False)
        for each in pack.counters:
            where = f"counters.{each.counter.name}.max"
            self._figure(each.most, where, self._of_the_sheet.usable())
            if any(name.startswith(COUNTER) for name in each.most.names()):
                self._check.wrong(where, "one counter cannot depend on another")
        for name, zone in pack.zones.items():
            self._zone(zone, f"zones.{name}")
        for name, reaction in pack.reactions.items():
            self._reaction(reaction, f"reactions.{name}")
        self._wounds()
        self._tables()
        for action in pack.actions.values():
            self._action(action, f"actions.{action.name}")

    def _zone(self, zone: ZoneRule, where: str) -> None:
        usable = self._of_the_sheet.usable([LEVEL])
        for key, text in (("hurts", zone.hurts), ("heals", zone.heals)):
            self._formula(formula_of(text) if text else None, f"{where}.{key}", usable)
        self._kinds([zone.kind], f"{where}.kind")
        for name in zone.gives:
            self._spelling(name, f"{where}.gives", self._pack.conditions)

    def _reaction(self, reaction: ReactionRule, where: str) -> None:
        usable = self._of_the_sheet.usable()
        self._figure(reaction.defence, f"{where}.defence", usable)
        self._figure(reaction.needs, f"{where}.needs", usable)
        self._formula(reaction.less, f"{where}.less", usable)
        for name in reaction.actions:
            self._check.among(name, f"{where}.actions", "action", self._pack.actions)
        self._own_effect(reaction.effect, where, usable)

    def _until(self, words: Collection[str], where: str) -> None:
        for word in words:
            self._check.among(word, f"{where}.until", "end", get_args(Until))

    def _end(self, effect: Effect, where: str) -> None:
        check = self._check
        self._until(effect.until, where)
        for key, whose in (("start", effect.start), ("end", effect.end)):
            if whose:
                check.among(whose, f"{where}.{key}", "combatant", ("actor", "target"))
        if effect.lasts and not timers.read_time(effect.lasts):
            check.wrong(f"{where}.lasts", 'expected a time, such as "10m" or "8h"')
        if (effect.start and effect.end) or (effect.lasts and effect.rounds):
            check.wrong(where, "it has `start` or `end`, and `rounds` or `lasts`, but not both")

    def _wounds(self) -> None:
        pack = self._pack
        if pack.wounds and not any(trigger.when == "harm" for trigger in pack.triggers):
            self._check.doubts.append('wounds: no trigger has `when = "harm"`, so none is dealt')

    def _spelling(self, name: str, where: str, declared: Collection[str]) -> None:
        """Any name will do, but one that is nearly a declared one is likely a slip."""
        if key_of(name) not in map(key_of, declared) and (near := nearest(name, declared, _NEARLY)):
            why = f"did you mean {quoted(near)}? If not, declare {quoted(name)} too"
            self._check.doubts.append(f"{where}: {why}")

    def _formula(self, formula: Formula | None, where: str, usable: Collection[str]) -> None:
        if formula is None:
            return
        for name in dict.fromkeys(formula.names()):
            if not name.startswith(COUNTER):
                self._check.among(name, where, "key or field", usable)
        try:
            formula.check_fixed_parts()
        except Refused as why:
            self._check.wrong(where, why)

    def _figure(self, formula: Formula | None, where: str, usable: Collection[str]) -> None:
        """A formula whose result is wanted with no roll."""
        self._formula(formula, where, usable)
        if formula and any(part.value.terms for part in formula.leaves()):
            self._check.wrong(where, f"{quoted(formula.text)} has dice, and this is never rolled")

    def _kinds(self, kinds: Collection[str], where: str, also: Collection[str] = ()) -> None:
        named = (kind for word in kinds for kind in re.split(" unless | if ", word)[0].split("/"))
        for kind in filter(None, named):
            self._check.among(kind, where, "kind of damage", [*self._pack.kinds, *also])

    def _effect(self, effect: Effect, where: str, usable: Collection[str]) -> None:
        check, pack = self._check, self._pack
        for key in ("damage", "heal", "level", "change", "max_hp", "copies"):
            self._formula(getattr(effect, key), f"{where}.{key}", usable)
        self._kinds([effect.kind], f"{where}.kind")
        self._end(effect, where)
        if effect.max_hp and not (effect.condition and pack.health):
            check.wrong(f"{where}.max_hp", "this needs a `condition`, and a game with hit points")
        if effect.pool:
            check.among(effect.pool, f"{where}.pool", "pool", pack.pools)
        if bool(effect.counter) != bool(effect.change):
            check.wrong(where, "`counter` and `change` go together")

    def _own_effect(self, effect: Effect, where: str, usable: Collection[str]) -> None:
        """One that is not a table's row, and so has had no other check."""
        self._effect(effect, where, usable)
        self._check.among(effect.on, f"{where}.on", "combatant", ("actor", "target"))
        self._spelling(effect.condition, f"{where}.condition", self._pack.conditions)
        self._spelling(effect.clear, f"{where}.clear", self._pack.conditions)
        counters = [each.counter.name for each in self._pack.counters]
        self._spelling(effect.counter, f"{where}.counter", counters)
        if effect.then:
            roll_tables = roll_table_names(self._pack.tables)
            self._check.among(effect.then, f"{where}.then", "roll table", roll_tables)

    def _condition(self, rule: ConditionRule, where: str) -> None:
        self._kinds([rule.kind], f"{where}.kind")
        self._kinds(rule.resist, f"{where}.resist", [ALL_KINDS])
        self._kinds(rule.vulnerable, f"{where}.vulnerable", [ALL_KINDS])
        self._kinds(rule.immune, f"{where}.immune", [ALL_KINDS, *self._pack.conditions])
        self._until(rule.until, where)
        for name in rule.grants:
            known = [*self._pack.actions, *self._pack.reactions]
            self._check.among(name, f"{where}.grants", "action or reaction", known)
        for trigger in rule.triggers:
            self._trigger(trigger, f"{where}.at_{trigger.when}", of_a_condition=True)

    def _trigger(self, trigger: Trigger, where: str, of_a_condition: bool) -> None:
        supplied = [LOST, HARM] if trigger.when == "harm" else [LOST]
        usable = self._of_the_sheet.usable(supplied + ([LEVEL] if of_a_condition else []))
        self._formula(trigger.test, f"{where}.test", usable)
        self._figure(trigger.needs, f"{where}.needs", usable)
        self._kinds(trigger.kinds, f"{where}.kinds")
        self._own_effect(trigger.effect, where, usable)
        if trigger.effect.level and not (trigger.effect.condition or of_a_condition):
            self._check.wrong(f"{where}.level", "say which `condition` this is the level of")

    def _tables(self) -> None:
        pack = self._pack
        usable = Names(pack.sheet, pack.gear, {}).usable()
        for table in pack.tables.values():
            for number, row in enumerate(table.rows, 1):
                where = row_place(f"tables.{table.name}", number, row.data)
                if row.effect != Effect():
                    self._effect(row.effect, where, usable)
                if table.name == pack.locations:
                    self._figure(row.points, f"{where}.points", usable)

    def _action(self, action: Action, where: str) -> None:
        names = Names(self._pack.sheet, self._pack.gear, action.keys)
        worked_out = [key for key in action.keys.values() if key.formula]
        plain = set(names.usable([EARLIER])) - {key.name for key in worked_out}
        for key in worked_out:
            self._formula(key.formula, f"{where}.keys.{key.name}.formula", sorted(plain))
        if isinstance(rule := action.rule, RollRule):
            before, after = names.usable([EARLIER]), names.usable([EARLIER, *OF_A_RESULT])
            for figure in rule.figures():
                self._figure_of_action(figure, where, names, after if figure.is_late else before)
            self._kinds([rule.kind], f"{where}.kind")
            for setting, effect in rule.effects():
                self._own_effect(effect, f"{where}.{setting}", after)
            for row in rule.degrees.rows if rule.degrees else ():
                place = f"{where}.degrees.rows[{quoted(row.name)}]"
                for natural in (row.natural, row.natural_from, row.natural_to):
                    self._figure(natural, place, [NEEDED])

    def _figure_of_action(
        self, figure: Figure, where: str, names: Names, usable: Collection[str]
    ) -> None:
        place = f"{where}.{figure.setting}"
        if figure.setting.endswith("against"):
            fields = {**names.sheet, **names.keys}
            rolled = (n for n, f in fields.items() if f.kind in ("dice", "code"))
            self._figure(figure.formula, place, sorted(set(usable) - set(rolled)))
        else:
            self._formula(figure.formula, place, usable)
