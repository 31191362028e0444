"""Only the rules know the games by name. All else asks a game's class, so adding one changes nothing else."""

import ast
import re

import pytest

from boards import ROOT
from sungkaan.rules import GAMES, variant

NAMES = set(GAMES)
CLASSES = {variant(name).__name__ for name in GAMES}
COMPARISON_IN_JAVASCRIPT = re.compile(
    r"""(?:[!=]==?|case|startsWith\(|includes\()\s*{0}|{0}\s*[!=]=""".format(
        f"""["'`](?:{"|".join(GAMES)})["'`]"""
    )
)


def sources(pattern):
    found = [path for folder in ("firmware", "sim", "host_tools") for path in (ROOT / folder).rglob(pattern)]
    return [path for path in sorted(found) if path.parent.name != "rules" and not copies_a_game(path)]


def copies_a_game(path):
    """A kernel does, and so does the solver of Kâra."""
    return path.stem in {"strength_solver", *(variant(name).kernel for name in GAMES)}


def is_a_game(node):
    if isinstance(node, ast.Tuple | ast.List | ast.Set):
        return any(map(is_a_game, node.elts))
    if isinstance(node, ast.Constant):
        return node.value in NAMES
    return getattr(node, "id", getattr(node, "attr", None)) in CLASSES


def values_compared(node):
    if isinstance(node, ast.Compare):
        return [node.left, *node.comparators]
    if isinstance(node, ast.MatchValue):
        return [node.value]
    if isinstance(node, ast.Call):
        called = getattr(node.func, "id", getattr(node.func, "attr", None))
        return node.args if called in ("isinstance", "issubclass", "startswith", "endswith") else []
    return []


def lines_that_test_a_game(source):
    return [node.lineno for node in ast.walk(ast.parse(source)) if any(map(is_a_game, values_compared(node)))]


def test_no_source_outside_the_rules_and_their_kernels_tests_which_game_it_has():
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in sources("*.py")
        for line in lines_that_test_a_game(path.read_text("utf-8"))
    ]
    found += [
        f"{path.relative_to(ROOT)}: {test}"
        for path in sources("*.js")
        for test in COMPARISON_IN_JAVASCRIPT.findall(path.read_text("utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        'setup.family == "kara"',
        '"kalah" != game',
        'game in ("sungka", "sungka-modern")',
        'game.startswith("kara")',
        "isinstance(position, kara.Kara)",
        "setup.variant is Oware",
    ],
)
def test_such_a_test_would_be_found(source):
    assert lines_that_test_a_game(source) == [1]


def test_it_would_be_found_on_the_page_too():
    assert COMPARISON_IN_JAVASCRIPT.search('if (report.family === "kara") {')
