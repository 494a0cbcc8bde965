"""Reading a row into an ability, with one caster's figures."""

from functools import lru_cache
from typing import get_args

from tracker.engine.facade import Coverage, Dice, Picks, Refused, amount, read_choice, read_template
from tracker.games.fifth_edition.reading import row_effects
from tracker.games.fifth_edition.reading.abilities import (
    BESIDE,
    SCORES,
    Ability,
    Attack,
    Contest,
    Creatures,
    Damage,
    Mechanic,
    PlannedCondition,
    Save,
    Takes,
)
from tracker.games.fifth_edition.reading.phrases import KINDS
from tracker.games.fifth_edition.reading.row_effects import one_of
from tracker.games.fifth_edition.reading.rows import Figures, Filling, Row, merged

_NONE, _ANY = "none", "any"
_CANTRIPS_GROW_AT = (5, 11, 17)
# What a row that `waits` does as it is cast. All else is for when it is used again.
_AT_FIRST = ("name", "text", "takes", "duration", "concentration", "again", "conjures", "rest")


@lru_cache(maxsize=2048)
def read(row: Row, figures: Figures, option: str = "", is_later: bool = False) -> Ability:
    """A row with a mistake is left to the GM, with the reason. An unknown `option` is refused."""
    try:
        row = _as_it_stands(row, figures, is_later)
        options = {each.name: each for each in row.rows("options")}
    except Refused as why:
        return _broken(row, why)
    chosen = read_choice("option", option, options) if option and options else ""
    try:
        return _with_options(row, figures, options, chosen)
    except Refused as why:
        return _broken(row, why)


def _broken(row: Row, why: Refused) -> Ability:
    return Ability(row.name, unread=f"Its row has a mistake: {why}.")


def _as_it_stands(row: Row, figures: Figures, is_later: bool) -> Row:
    for level, grown in sorted(row.by_level("grows").items()):
        if level <= (figures.slot or figures.level):
            row = row.under(grown)
    if is_later:
        return row.under(row.row("later")).under(Row({"area": _NONE} if "zone" in row else {}))
    if row.flag("waits"):
        return Row({key: row.keys[key] for key in _AT_FIRST if key in row} | {"self": True})
    return row


def _with_options(row: Row, figures: Figures, options: dict[str, Row], chosen: str) -> Ability:
    if not options:
        return _ability(row, figures)
    if Mechanic.RANDOM_OPTION in row.words("does"):
        rays = (_ability(row.under(x), figures)._replace(does=()) for x in options.values())
        named = (ray._replace(text=name) for name, ray in zip(options, rays, strict=True))
        return _ability(row, figures)._replace(rays=tuple(named))
    picked = options[chosen or next(iter(options))]
    return _ability(row.under(picked), figures)._replace(options=tuple(options))


def _ability(row: Row, figures: Figures) -> Ability:
    filling = Filling(row, figures)
    effects = list(row_effects.planned(row, filling))
    rounds = row_effects.rounds_in(filling.text(row.text("duration")))
    most = row.whole("targets") + (figures.above if row.flag("more_targets") else 0)
    made = Ability(
        row.name,
        filling.text(row.text("text")),
        unread=row.text("rest"),
        says=row.text("says"),
        helps=row.flag("helps") or row.flag("self"),
        times=_times(row, figures),
        cost=row.whole("cost", 1),
        concentration=rounds if row.flag("concentration") else 0,
        slot=figures.slot,
        zone=row_effects.zone(row, filling),
        again=row.flag("again"),
        inflicted=tuple(each for each, is_the_casters in effects if not is_the_casters),
        on_itself=tuple(each for each, is_the_casters in effects if is_the_casters),
        restores=row.text("restores"),
        cures=row.words("cures"),
        does=tuple(one_of("does", each, tuple(Mechanic)) for each in row.words("does")),
        takes=one_of("takes", row.text("takes", Takes.ACTION.value), tuple(Takes)),
        is_for_itself=row.flag("self"),
        coverage=_coverage(row, filling),
        range=row.whole("range"),
        fitness=row_effects.fitness(row, filling),
        most_targets=most,
        harder_on=row.words("harder_on"),
        rounds=rounds,
        with_attacks=row.words("with"),
        changes=row_effects.changes(row, filling),
        temporary=filling.dice(row.text("temporary")) if row.text("temporary") else None,
        ends_one=row.words("ends_one"),
        contest=_contest(row, filling),
        creatures=_creatures(row, filling),
        push=filling.whole(row.text("push")),
    )
    if made.again and not made.concentration:  # What it conjures stands for it.
        name = row.text("conjures", f"wielding a {made.name.lower()}")
        conjured = PlannedCondition(name, rounds, grants=(made.name,))
        made = made._replace(on_itself=(*made.on_itself, conjured))
    made = _with_its_rolls(made, row, figures, filling) if row.flag("rolls", True) else made
    return made._replace(wants=frozenset(filling.wants))


def _coverage(row: Row, filling: Filling) -> Coverage | None:
    """A zone that follows its caster needs no aim."""
    written = filling.text(row.text("area", _NONE))
    if written == _NONE or "around" in row or row.flag("self"):
        return None
    side = "allies" if row.flag("helps") or "heals" in row else row.text("side", "all")
    picks: Picks = one_of("side", side, get_args(Picks))
    return Coverage(None if written == _ANY else read_template(written), row.whole("range"), picks)


def _times(row: Row, figures: Figures) -> int:
    """Darts and rays: one more for each higher slot, or as a cantrip grows."""
    if "times" not in row:
        return 1
    is_a_cantrip = row.keys.get("level") == 0
    grown = sum(1 for level in _CANTRIPS_GROW_AT if is_a_cantrip and figures.level >= level)
    return row.whole("times") + figures.above + grown


def _with_its_rolls(made: Ability, row: Row, figures: Figures, filling: Filling) -> Ability:
    """With an attack, the damage is the hit's, and a save follows that."""
    if heals := row.text("heals"):
        made = made._replace(healing=filling.dice(heals), helps=True)
    damage = _damage(row, figures, filling)
    reach = one_of("attack", row.text("attack", _NONE), (_NONE, "melee", "ranged"))
    if reach != _NONE:
        attack = Attack(int(filling.figure("attack")), damage, reach == "melee", is_spell=True)
        if attack.melee and made.range > BESIDE:  # What it conjures strikes the blow.
            attack = attack._replace(reach=None)
        elif made.range and not attack.melee:
            attack = attack._replace(ranges=(made.range, made.range))
        made, damage = made._replace(attack=attack), ()
    if (score := one_of("save", row.text("save", _NONE), (*SCORES, _NONE))) == _NONE:
        return made._replace(damage=damage)
    is_added = made.takes is Takes.A_HIT
    save = Save(
        score,
        int(filling.figure("dc")),
        damage=() if is_added else damage,
        half=row.flag("half"),
        inflicted=made.inflicted,
        push=made.push,
        eased_by_a_fight=row.flag("eased"),
        most_damage_to=row.words("most_damage_to"),
        spares_the_willing=row.flag("willing"),
        immune_if_saved=Mechanic.SPARES_THE_SAVED in made.does,
    )
    return made._replace(save=save, inflicted=(), push=0, damage=damage if is_added else ())


def _damage(row: Row, figures: Figures, filling: Filling) -> tuple[Damage, ...]:
    """With several kinds, each has one part of the sum. Higher slots add to the first."""
    if not (written := row.text("damage") or row.text("dice")):
        return ()
    kinds = [read_choice("kind of damage", x, KINDS.split("|")) for x in row.words("kinds")] or [""]
    parts = map(filling.dice, filling.text(written).split("+", len(kinds) - 1))
    first, *others = (Damage(dice, kind) for dice, kind in zip(parts, kinds, strict=False))
    more = amount(row.text("per_slot", "0")).times(figures.above)
    found = first._replace(dice=merged(first.dice + more)), *others
    return tuple(each for each in found if each.dice != Dice())


def _contest(row: Row, filling: Filling) -> Contest | None:
    if not (own := row.text("contest")):
        return None
    is_a_skill = own[0].isalpha()
    bonus = 0 if is_a_skill else filling.whole(own)
    return Contest(own if is_a_skill else "", bonus, row.words("resisted_by"), row.whole("dc"))


def _creatures(row: Row, filling: Filling) -> Creatures:
    return Creatures(
        must_be=filling.texts(row.words("creatures")),
        named=row.text("creature"),
        each_takes=row.whole("count"),
        most=max(int(filling.figure("n")), 1),
        keeps=row.words("keeps"),
    )
