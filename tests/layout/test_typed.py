"""Layouts as a word processor, a phone or a habit of decimal commas leaves them."""

import re
import tomllib

import pytest

from layout_samples import edited
from sungkaan_tools.layout import load_layout
from sungkaan_tools.support.errors import BadInput


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ('"near 2"', "\u201cnear 2\u201d"),
        ('"near 2"', '"near 2\u201d'),
        ('"near 2"', "\u201enear 2\u201c"),
        ('"near 2"', "\u00ab near 2 \u00bb"),
        ('"usb"', "\u2018usb\u2019"),
        ("x_mm = -112", "x_mm = \u2212112"),
        ("x_mm = -112", "x_mm = \u2013112"),
        ("x_mm = -112,", "x_mm = -112,0,"),
        ('"usb"', '"\uff35\uff33\uff22 "'),
        ("# The default", "```toml\n# The default"),
        ("36.8", "36,8"),
        ("36.8", "36,80 mm"),
        ("= 540", "=\u202f\uff15\uff14\uff10\u200b"),
        ("budget_ma = 500", "budget_ma = 500 mA"),
        ("channel = 1 ", "channel = 01 "),
    ],
)
def test_what_leaves_no_doubt_is_read(tmp_path, plain, typed):
    layout = load_layout(edited(tmp_path, (plain, typed)))
    assert layout == load_layout("oval")
    assert tomllib.loads(layout.source)["leds"]["ring_mm"] == 36.8  # so a copy of it is valid TOML


def test_every_quote_and_minus_may_be_curled_at_once(tmp_path):
    source = re.sub(r'"([^"]*)"', "\u201c\\1\u201d", load_layout("round-8").source)
    source = re.sub(r"(\d)\.(\d)", r"\1,\2", source.replace(" -", " \u2212"))
    (tmp_path / "a.toml").write_text(source, "utf-8")
    assert load_layout(str(tmp_path / "a.toml")) == load_layout("round-8")


def test_a_repair_leaves_names_and_comments_alone(tmp_path):
    name = "Lola\u2019s \u201cbig\u201d x_mm = 1,5 \u22122"
    changes = (
        ('"oval"', f'"{name}"  # \u201c1,5\u201d'),
        ("36.8", "36,8"),
        ("= 500", "= 1,500"),
        ('"usb"', '"5v"'),
    )
    layout = load_layout(edited(tmp_path, *changes))
    assert (layout.name, layout.budget_ma) == (name, 1500)
    assert "# \u201c1,5\u201d" in layout.source


@pytest.mark.parametrize(
    ("plain", "typed", "complaint"),
    [
        ("= 540", "= 1,200", "line 7.* in 'width_mm = 1,200': a comma in a number could mark decimals or"),
        ("= 540", "= 54 cm", "in 'width_mm = 54 cm': a number takes no unit"),
        ('"usb"', "usb", "in 'supply = usb': text needs quotes"),
        ('"usb"', "\u201cusb", "in 'supply = \u201cusb': a quote has no partner"),
        ("pin = 22", "pin: 22", "in 'pin: 22': a key takes ="),
        ("0x5A },", "0x5A }", "the entry before it may lack its comma"),
        ("[600, 300]", "[600,5, 300]", r"must be a width and a height.* not \[600, 5, 300\]"),
    ],
)
def test_what_is_in_doubt_is_quoted_with_its_cause(tmp_path, plain, typed, complaint):
    with pytest.raises(BadInput, match=complaint):
        load_layout(edited(tmp_path, (plain, typed)))


@pytest.mark.parametrize(
    "line",
    [
        "a." * 20_000 + "a = 1",
        "[" + "a . " * 20_000 + "a]",
        "a = {" + "\"a\".'b'." * 10_000 + "a = 1}",
        "a\N{FULLWIDTH FULL STOP}" * 400 + "a = 1",  # which only its repair makes deep
    ],
    ids=["key", "table", "quoted", "repaired"],
)
def test_a_very_deep_key_is_refused_before_it_is_parsed(tmp_path, line):
    (tmp_path / "a.toml").write_text(f"format = 1\n{line}\n", "utf-8")
    with pytest.raises(BadInput, match="line 2 has more than 16 words joined by dots"):
        load_layout(str(tmp_path / "a.toml"))
