"""The colours in which health and sides are shown."""


def health_style(health: float | None) -> str:
    if health is None or health > 0.5:
        return "good"
    return "warn" if health > 0.25 else "bad"


def name_style(down: bool, in_party: bool) -> str:
    if down:
        return "dim"
    return "party bold" if in_party else ""
