import pytest

from tracker.errors import Refused
from tracker.importers import markup


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ('<p title="a > b">Nip &amp; tuck</p><!-- or not -->', "Nip & tuck"),
        ("<td>AC</td><td>12</td>", "AC  12"),
        ("<i>Flees</i> at hp <half", "Flees at hp <half"),
    ],
)
def test_html_becomes_its_text(written, shown):
    assert markup.without_html(written).strip() == shown


def test_an_endless_entity_is_refused():
    with pytest.raises(Refused, match="not valid HTML"):
        markup.without_html(f"&#{'9' * 5000};")


@pytest.mark.parametrize(
    "written",
    ["[Imp](foes/Imp_(devil).md)", "[Imp](file:///imp.md)", "![a](a.png)[[Foes/Bog Imp|Imp]]"],
)
def test_a_link_becomes_its_text(written):
    assert markup.without_links(written) == "Imp"
