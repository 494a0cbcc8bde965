"""Users' text is always a part of a sentence, so braces in a name can never be a template."""

import ast
from pathlib import Path

import tracker

# By the name of the function: the place of its template among the arguments.
TEMPLATE_AT = {"say": 0, "phrase": 0, "gm": 0, "public": 0, "party_only": 1}
TEMPLATE_AT |= dict.fromkeys(("say_to_gm", "say_upkeep", "say_detail", "say_twist"), 0)
# These hand on the template that they were given.
PASS_IT_ON = {"narration.py", "narrator.py", "action_context.py"}
# A fumble hands on its template too, and its chart picks one from a table of literals.
ALLOWED = {("fumble.py", "template"), ("chart.py", "_SENTENCES[row]")}


def is_literal(node):
    if isinstance(node, ast.IfExp):
        return is_literal(node.body) and is_literal(node.orelse)
    return isinstance(node, ast.Constant)


def templates(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            if name in TEMPLATE_AT and len(node.args) > TEMPLATE_AT[name]:
                yield node.args[TEMPLATE_AT[name]]


def test_every_template_is_a_literal():
    package = Path(tracker.__file__).parent
    paths = [
        p for layer in ("engine", "games", "commands") for p in (package / layer).rglob("*.py")
    ]
    found = [(p, node) for p in paths if p.name not in PASS_IT_ON for node in templates(p)]
    assert len(found) > 150
    assert {(p.name, ast.unparse(node)) for p, node in found if not is_literal(node)} == ALLOWED
