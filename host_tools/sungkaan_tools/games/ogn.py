"""Reads Oware Game Notation, as the Aualé program saves it, into the keys and moves of a record."""

import re
from collections.abc import Iterator

from sungkaan_tools.games.notation import Move, game_name, letter_moves, plain
from sungkaan_tools.support.errors import BadInput

_VARIANTS = ("oware-abapa", "oware", "abapa")
_OPEN, _CLOSE = '"\u201c\u201d\u201e', '"\u201c\u201d'
_A_TAG = re.compile(rf"^[^\S\n]*+\[\s*+\w++\s++[{_OPEN}]", re.MULTILINE)
_MOVES_ALONE = re.compile(r"\s*+(?:1\.++\s*+[A-Fa-f]|[A-Fa-f][A-Fa-f, \t]*+(?:\n|$))")
_TOKEN = re.compile(
    rf"""\[\s*+(?P<tag>\w++)\s++[{_OPEN}](?P<value>(?:\\.|(?![{_CLOSE}]\s*+\]).)*+)[{_CLOSE}]\s*+\]
    |(?P<comment>\{{[^}}]*+\}}|(?:\#|//).*)
    |(?P<word>[^\s,;(){{}}\[\]]++|[^\s,;])""",
    re.VERBOSE,
)
_RESULT = re.compile(r"[0-9]+-[0-9]+|1/2-1/2|\*")
_NO_MOVE = re.compile(r"[0-9]*\.+|\$[0-9]+|[!?]+|\+[0-9]+|")  # numbers, verdicts and captures
_FEN = re.compile(r"((?:[0-9]{1,3}-){14})([SN])")
_UNPAIRED = {
    "{": "this comment has no closing }",
    "}": "this } closes no comment",
    ")": "this ) closes no variation",
    "[": 'a tag is written as [Name "value"]',
}


def is_ogn(text: str) -> bool:
    return bool(_A_TAG.search(text) or _MOVES_ALONE.match(text))


def parse_ogn(text: str) -> tuple[dict[str, str], dict[str, int], list[Move]]:
    """The values of a record's keys, the line of each, and the moves."""
    tags: dict[str, str] = {}
    lines: dict[str, int] = {}
    moves: list[Move] = []
    has_ended = False
    for line, token in _main_line(text):
        tag, word = (token["tag"] or "").casefold(), plain(token["word"] or "")
        lettered = letter_moves(word, line)
        if (tag and (moves or tag in tags)) or (lettered and has_ended):
            raise BadInput(f"line {line}: a second game begins here; keep each game in a file of its own")
        if tag:
            tags[tag], lines[tag] = re.sub(r'\\(["\\])', r"\1", token["value"]).strip(), line
        elif lettered:
            moves += lettered
        elif _RESULT.fullmatch(word):
            has_ended = True
            if _known(word) and not _known(tags.get("result", "")):
                tags["result"], lines["result"] = word, line
        elif word in _UNPAIRED:
            raise BadInput(f"line {line}: {_UNPAIRED[word]}")
        # Aualé repeats the Result tag after the moves, whatever was typed in it.
        elif not _NO_MOVE.fullmatch(word) and token["word"] not in tags.get("result", "")[:200].split():
            raise BadInput(
                f"line {line}: {word[:20]!r} is not a move; OGN has A to F for South, a to f for North, "
                "and comments in { }"
            )
    values = _values({tag: value for tag, value in tags.items() if _known(value)}, lines)
    places = {"position": "fen", "names": "south", "date": "date", "result": "result"}
    return values, {key: lines[tag] for key, tag in places.items() if tag in lines}, moves


def _main_line(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """The tags and words that are in no comment or variation, each with its line."""
    line, counted = 1, 0
    variations = []  # the line on which each open one began
    for token in _TOKEN.finditer(text):
        line += text.count("\n", counted, token.start())
        counted = token.start()
        if token["word"] == "(":
            variations.append(line)
        elif token["word"] == ")" and variations:
            variations.pop()
        # A stray bracket ends the reading even in a variation, as each one costs a search to the end.
        elif token["word"] in _UNPAIRED or not (variations or token["comment"]):
            yield line, token
    if variations:
        raise BadInput(f"line {variations[0]}: this variation has no closing )")


def _known(value: str) -> bool:
    """Aualé fills a tag with ? or * until it is."""
    return bool(value.strip("?*."))


def _values(tags: dict[str, str], lines: dict[str, int]) -> dict[str, str]:
    if game_name(tags.get("variant", "oware")) not in _VARIANTS:
        raise BadInput(
            f"line {lines['variant']}: the variant is {tags['variant'][:40]!r}, but only Oware Abapa is read"
        )
    values = {"game": "oware", "finish": "brisk"}
    values |= {tag: tags[tag] for tag in ("date", "result") if tag in tags}
    if "south" in tags or "north" in tags:
        values["names"] = ", ".join(_quoted(tags.get(side, "?")) for side in ("south", "north"))
    if "fen" in tags:
        values |= _position(tags["fen"], lines["fen"])
    return values


def _quoted(name: str) -> str:
    """A record has no way to put a double quote inside another."""
    return '"' + re.sub(f"[{_OPEN}\u00ab\u00bb]", "'", name) + '"'


def _position(fen: str, line: int) -> dict[str, str]:
    if not (found := _FEN.fullmatch(plain(fen).upper())):
        raise BadInput(
            f"line {line}: FEN must be twelve houses, two stores and S or N to move, such as "
            f"{'4-' * 12}0-0-S; not {fen[:50]!r}"
        )
    *houses, south, north = found[1].split("-")[:-1]
    return {
        "position": f"{' '.join(houses[:6])} ({south}) / {' '.join(houses[6:])} ({north})",
        "first": "1" if found[2] == "S" else "2",
    }
