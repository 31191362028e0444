"""The manual's links must lead somewhere, and its examples must print what it says."""

import doctest
import re
import shlex

import pytest

from boards import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("hardware/**/*.md"))]
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall(
        r"^\$ (?:uv run )?sungkaan (.*)\n((?:[^`$\n].*\n)*)", page.read_text("utf-8"), re.M
    )
    if example[0].startswith(("replay", "perft"))
]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)}: {name}#{anchor}")
    assert broken == []


def test_commands_print_what_is_shown(sungkaan):
    assert EXAMPLES
    for command, output in EXAMPLES:
        assert sungkaan(*shlex.split(command)) == (0, output, "")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_python_examples(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0
