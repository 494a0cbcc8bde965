"""Random prompt lines for any game: mostly sensible, sometimes mangled."""

from functools import partial

from tracker.commands import action_requests

NAMES = ("Orc [/]", "Zoë 龍", "=SUM(A1)", "a \\ b", "Rat", "[[log]]", "it's", "Imp 2")
CONDITIONS = ("blinded", "prone", "dying", "unconscious", "on fire")
DEEDS = ("hurts=1d4", "heals=2", "remind=hm", "level=2", "edge=advantage", "when=harm", "when=end")
HABITS = ("reset=turn", "reset=long", "recharge=5", "for=reaction", "for=attack")
ZONES = ("flames", "thick smoke")
CHANGES = ("-1", "resist=all", "max_hp=-3", "max_hp=+4", "speed=half", "edge=advantage", "hurts=1")
UNTIL = ("harm", "attack", "used", "short_rest", "long_rest", "fall")
SPELLS = ("web", '"spirit guardians"', "shield", "bless", "invisibility", '"spiritual weapon"')


def _value(random, field):
    if field.choices:
        return random.choice(field.choices)
    by_kind = {
        "flag": ("yes", "no"),
        "dice": ("1d6", "2d8+1"),
        "code": ("2D", "4D+1"),
        "text": ("",),
    }
    return random.choice(by_kind.get(field.kind, (0, 1, 2, 3, 5, 8, 13)))


def _action(random, session, who):
    found = random.choice(
        action_requests.own(session.scope)
        if random.random() < 0.7
        else [*action_requests.borrowed(session)]
    )
    groups = found.game.pack.groups(found.action.name)
    words = [found.name, who()]
    words += [
        who() for _ in range({"none": 0, "one": 1}.get(found.action.targets, random.randint(1, 2)))
    ]
    words += [f"{g.name}={random.choice(g.names)}" for g in groups if random.random() < 0.3]
    for name, field in found.action.keys.items():
        needed = field.default is None and (field.field or name in ("range", "damage", "fuse"))
        if field.kind != "text" and random.random() < (0.9 if needed or name == "fuse" else 0.1):
            words.append(f"{name}={_value(random, field)}")
    if random.random() < 0.3:
        words += ['mod="-1 smoke"', *["pin=mod"] * (random.random() < 0.3)]
    return " ".join(words)


def _someone(random, session):
    everyone = session.encounter.combatants
    return f"#{random.choice(everyone).id}" if everyone else "nobody"


def lasting_line(random, session):
    """One that makes an effect, a zone, a summons or a shape, or has a horde act."""
    who, number, pick = partial(_someone, random, session), random.randint, random.choice
    creature = f'"{pick(list(session.library.items))}"'
    own = [x.name for x in session.game.pack.actions.values() if x.targets == "one"]

    def end():
        ends = (number(1, 2), "1m", "2h", f"start={who()}", f"end={who()}")
        return pick((*ends, f"until={pick(UNTIL)}", f"held_by={who()}", f"held_by={who()}"))

    place = pick(("", "", f"on={who()} radius=6", "at=0,0 radius=5", "gives=prone", "side=foes"))
    lines = [
        *[f"condition {who()} warded {end()} {pick(CHANGES)} by={who()}"] * 2,
        *[f'zone "{pick(ZONES)}" {end()} {pick(CHANGES)} {place} when=enter,start,end'] * 2,
        *[f"{pick(('enter', 'enter', 'leave'))} {who()},{who()} {pick(ZONES)}"] * 2,
        pick((f"zone {pick(ZONES)} off", f"readied {who()} waits", "rest short")),
        f"summon {who()} {creature} x{number(1, 2)} {pick(('2', '1m', 'held=yes'))}",
        f"become {who()} {creature} {end()}",
        *[f"{pick(own)} {who()},{who()},{who()} {who()},{who()}"] * 2,
    ]
    if session.game.bestiary:
        lines += [f"cast {who()} {who()} with={pick(SPELLS)} dc=13"] * 3
    return pick(lines)


def _on_the_map(random, session, who):
    pick, actions = random.choice, session.game.pack.actions.values()
    action = pick([each.name for each in actions if each.targets == "many"] or ["generic.area"])
    area = pick(("", 'area="cone 15"', 'area="circle 4"', 'area="wall 10"'))
    moves = (f"move {who()} ne 3", f"move {who()},{who()} toward {who()}", "apart 10")
    return pick((*moves, *[f"{action} {who()} {area} aim={pick((who(), '3,3'))}"] * 3))


def random_line(random, session):
    who, number, pick = partial(_someone, random, session), random.randint, random.choice
    makers = [
        *[lambda: lasting_line(random, session)] * 7,
        *[lambda: "next"] * 8,
        *[lambda: _action(random, session, who)] * 8,
        lambda: pick(("back", "back", "delay", "resume", "sides", "initiative", "unpin", "repeat")),
        lambda: f"initiative {number(1, 20)}",
        lambda: f'add "{pick(NAMES)}" x{number(1, 3)} side={pick(("party", "foes"))}',
        lambda: f"add {pick(list(session.library.items))} hidden={pick(('yes', 'no', 'no'))}",
        lambda: (
            f"{pick(('remove', 'earlier', 'later', 'ungroup', 'hide', 'clear', 'pickup'))} {who()}"
        ),
        lambda: f"{pick(('damage', 'damage', 'heal', 'temp'))} {who()},{who()} {number(0, 14)}",
        lambda: f"condition {who()} {pick(CONDITIONS)} {number(1, 3)} -1",
        lambda: f"condition {who()} {pick(CONDITIONS)} {pick(('start', 'end'))}={who()}",
        lambda: f"set {who()} init={number(0, 20)} a/b={pick(('1', 'x', ''))} notes=hm",
        lambda: f"group {who()} {who()}",
        lambda: pick((f"wave {number(0, 5)} {who()}", f"cue {number(1, 5)} hm", "marker Tide 9")),
        lambda: pick((f"condition {who()} hexed secret=yes", f"set {who()} shown_as=Cat")),
        lambda: f"condition {who()} hexed {number(1, 3)} {pick(DEEDS)} {pick(DEEDS)}",
        lambda: f"counter {who()} luck {number(1, 3)} {pick(HABITS)}",
        lambda: pick((f"spend {who()} luck", "rest long", f"set {who()} resist=fire")),
        lambda: f"damage {who()} {number(0, 14)} fire by={who()}",
        lambda: f"place {who()} {number(-9, 9)},{number(-9, 9)} facing={pick(('n', 'se'))}",
        lambda: pick((_on_the_map(random, session, who), "stack kept", "use kept", "note a\\b")),
        lambda: pick((_on_the_map(random, session, who), "roll 3d6!")),
    ]
    line = pick(makers)()
    if random.random() < 0.12:
        at = random.randrange(len(line))
        line = (
            line[:at]
            + pick(('"', "=", ":=", " ", "-", "9" * 12, ",", "\x1b", "d", ".", ""))
            + line[at + 1 :]
        )
    return line
