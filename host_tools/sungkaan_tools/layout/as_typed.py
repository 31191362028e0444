"""Reads TOML as a word processor, a phone or a decimal comma leaves it, where there is no doubt."""

import re
import tomllib
import unicodedata
from typing import Any

from sungkaan_tools.layout.entry import quoted
from sungkaan_tools.support.errors import BadInput

_DOUBLE = '"\u201c\u201d\u201e\u00ab\u00bb'
_SINGLE = "'\u2018\u2019\u201a"
_VALUE_ENDS = r"(?=\s*+(?:[,}\]#=]|$))"
_TEXT_OR_COMMENT = re.compile(
    rf"""(?P<sound>\#.*|"(?:[^"\\]|\\.)*"{_VALUE_ENDS}|'[^']*'{_VALUE_ENDS})
    |[{_DOUBLE}](?P<double>[^"]*?)[{_DOUBLE}]{_VALUE_ENDS}
    |[{_SINGLE}](?P<single>[^"]*?)[{_SINGLE}]{_VALUE_ENDS}""",
    re.VERBOSE,
)
_MOST_TYPED = 100_000  # letters; far more than any board needs, and repairs are slow
_MOST_KEY_PARTS = 16  # a layout's keys have at most three
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{_MOST_KEY_PARTS}}}")
_REPAIRS = (
    (r"[\u200b-\u200f\u2060]", ""),  # invisible
    (r"[-\u2010-\u2015\u2212] ?(?=\d)", "-"),
    (r"(_mm\s*=\s*[-+]?\d+),(\d\d?)(?!\d)", r"\1.\2"),
    (r"(_ma\s*=\s*[1-9])[, ](\d{3})(?!\d)", r"\1\2"),  # whole milliamps have no decimals
    (r"(_mm\s*=\s*[-+]?[\d.]+) ?mm\b", r"\1"),
    (r"(_ma\s*=\s*\d+) ?m[Aa]\b", r"\1"),
    (r"(=\s*[-+]?)0+(?=\d)", r"\1"),
)
_CAUSES = (
    (r"=\s*[-+]?\d+,\d", "a comma in a number could mark decimals or thousands; write 1.25 or 1250"),
    (
        r"=\s*[-+]?[\d.]+ ?(?!x[0-9A-Fa-f])[A-Za-z\"]",
        "a number takes no unit or other text; lengths are in mm",
    ),
    (r"=\s*(?!true\b|false\b)[^\W\d]", 'text needs quotes, as in "usb"'),
    (rf"[{_DOUBLE}{_SINGLE}]", "a quote has no partner"),
    (r"^\s*\w+\s*:", "a key takes = before its value"),
)


def read_toml(source: str) -> tuple[dict[str, Any], str]:
    """The document, and its text as valid TOML. Text that is valid already is never changed."""
    source = source.replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page
    try:
        return load_toml(source), source
    except (ValueError, RecursionError):
        lines = source.split("\n")
    repaired = "\n".join(map(_repaired, lines)) if len(source) <= _MOST_TYPED else source
    try:
        return load_toml(repaired), repaired
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not valid TOML: {error}{_culprit(str(error), lines)}") from None


def load_toml(text: str) -> dict[str, Any]:
    """As `tomllib.loads`, whose time and memory grow with the square of a key's depth, so that is bounded."""
    if deep := _DEEP_KEY.search(text):
        line = text.count("\n", 0, deep.start()) + 1
        raise BadInput(f"line {line} has more than {_MOST_KEY_PARTS} words joined by dots, as no key does")
    return tomllib.loads(text)


def _repaired(line: str) -> str:
    if line.startswith("```"):  # copied along with an example
        return ""
    if len(line) > 1000:  # nobody typed this, and the search for quotes would be slow
        return line
    parts, done = [], 0
    for match in _TEXT_OR_COMMENT.finditer(line):
        text = match["sound"] or f'"{match["double"] or match["single"] or ""}"'
        parts += [_repaired_code(line[done : match.start()]), text]
        done = match.end()
    return "".join(parts) + _repaired_code(line[done:])


def _repaired_code(code: str) -> str:
    """What lies outside texts and comments. Full-width and no-break forms become the plain ones."""
    code = "".join(map(_plain, code))
    for pattern, replacement in _REPAIRS:
        code = re.sub(pattern, replacement, code)
    return code


def _plain(letter: str) -> str:
    is_a_form = unicodedata.decomposition(letter).startswith(("<wide>", "<noBreak>"))
    return unicodedata.normalize("NFKC", letter) if is_a_form or letter.isspace() else letter


def _culprit(complaint: str, lines: list[str]) -> str:
    """The line as it was typed, and the likely cause."""
    if not (place := re.search(r"line (\d+)", complaint)):
        return ""
    line = lines[int(place[1]) - 1]
    code = _TEXT_OR_COMMENT.sub("", _repaired(line[:1000]))
    causes = [cause for pattern, cause in _CAUSES if re.search(pattern, code)]
    if complaint.startswith("Unclosed array"):
        causes.append("the entry before it may lack its comma")
    return f" in {quoted(' '.join(line.split()))}" + (f": {causes[0]}" if causes else "")
