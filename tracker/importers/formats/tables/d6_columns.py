"""A table's column of D6 skills, such as `blaster 4D+2, dodge 3D`."""

import re

from tracker.importers.headings import heading_key
from tracker.importers.roster_builder import GivenValue

_SKILL = re.compile(
    r"(?P<name>[^\W\d][^,;\n]{0,60}?):? (?P<code>[0-9]{1,2}D(?: ?\+ ?[12])?)\.?", re.I
)


def with_skills_apart(given_values: list[GivenValue]) -> list[GivenValue]:
    """Each skill becomes a value of its own. What is no skill stays in the column."""
    found = []
    for given in given_values:
        if heading_key(given.heading) not in ("skills", "skill") or not isinstance(
            given.value, str
        ):
            found.append(given)
            continue
        parts = [part.strip() for part in re.split(r"[,;\n]", given.value)]
        skills = [skill for part in parts if (skill := _SKILL.fullmatch(part))]
        others = ", ".join(part for part in parts if not _SKILL.fullmatch(part))
        found += [GivenValue(each["name"], each["code"], lenient=True) for each in skills]
        found.append(given._replace(value=others) if skills else given)
    return found
