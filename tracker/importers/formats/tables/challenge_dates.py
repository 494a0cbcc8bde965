"""Challenges such as `1/4`, which a spreadsheet has turned into dates."""

import re

_DENOMINATORS = (2, 3, 4, 6, 8)
# How the months that a fraction can become begin, in English and the translated languages.
_MONTHS = {
    1: ("jan", "ene", "gen", "jän"),
    2: ("feb", "fév", "fev"),
    3: ("mar", "mär", "mrz"),
    4: ("apr", "avr", "abr"),
    6: ("jun", "juin", "giu"),
    8: ("aug", "aoû", "aou", "ago"),
}
_YEAR = r"(?:[-/., ]{1,2}[0-9]{2,4})"
_DATES = (
    re.compile(r"[0-9]{4}[-/](?P<month>[0-9]{1,2})[-/](?P<day>[0-9]{1,2})(?: 0?0:00(?::00)?)?"),
    re.compile(rf"(?P<month>[0-9]{{1,2}})[-/.](?P<day>[0-9]{{1,2}}){_YEAR}"),
    re.compile(rf"(?P<day>[0-9]{{1,2}})[-/. ]{{1,2}}(?P<month>[^\W\d]{{3,9}})\.?{_YEAR}?"),
    re.compile(rf"(?P<month>[^\W\d]{{3,9}})[-/. ]{{1,2}}(?P<day>[0-9]{{1,2}}){_YEAR}?"),
)


def challenge_from_date(text: str) -> str | None:
    """`1/4` for the 4th of January or the 1st of April, whichever the spreadsheet made of it."""
    for pattern in _DATES:
        if date := pattern.fullmatch(text):
            numerator, denominator = sorted((int(date["day"]), _month_number(date["month"])))
            if numerator == 1 and denominator in _DENOMINATORS:
                return f"1/{denominator}"
    return None


def _month_number(month: str) -> int:
    if month.isdecimal():
        return int(month)
    months = (number for number, starts in _MONTHS.items() if month.lower().startswith(starts))
    return next(months, 0)
