"""Reads a game record as people type and save it. The format is in docs/records.md."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from sungkaan.rules import Setup
from sungkaan_tools.games.notation import Move, describe, fold, parse_moves, plain, play_moves, unquoted
from sungkaan_tools.games.ogn import is_ogn, parse_ogn
from sungkaan_tools.games.options import GAME_OPTIONS, BadOption, read_seats, read_setup
from sungkaan_tools.support.errors import BadInput
from sungkaan_tools.support.text_files import read_text

LIMIT_BYTES = 1_000_000
MOST_NOTE_BYTES = 400  # for the names and the date, which go into a board's save

_LONGEST_NOTE = 2000
_AS_TYPED = ("names", "date", "result")
_KEYS = (*GAME_OPTIONS, "moves", "seats", *_AS_TYPED)
_ENTRY = re.compile(r"([^\W\d][^:=]*)[:=](.*)")
_AFTER_KEY = re.compile("[:=\N{FULLWIDTH COLON}\N{FULLWIDTH EQUALS SIGN}](.*)")
_QUOTED = '["\u201c\u201e\u00ab][^"\u201c\u201d\u00bb]*["\u201c\u201d\u00bb]'
_BEFORE_COMMENT = re.compile(f"(?:{_QUOTED}|(?!#|//).)*")
_NAME = re.compile(f"(?:{_QUOTED}|[^,;\N{FULLWIDTH COMMA}])+")


@dataclass(frozen=True)
class Record:
    setup: Setup
    moves: list[Move]
    names: tuple[str, ...] = ()
    seats: bytes = b""  # for each player: 0 a person, or the computer's level
    date: str = ""
    result: str = ""

    def notes(self) -> str:
        """The lines that stay with the game when it is played on."""
        names = ", ".join(f'"{name}"' if re.search("[,;#\uff0c]|//", name) else name for name in self.names)
        date = f'"{self.date}"' if re.search("#|//", self.date) else self.date
        return "".join(f"{key}: {text}\n" for key, text in (("names", names), ("date", date)) if text)


def read_record(path: Path) -> Record:
    return parse_record(read_text(path, LIMIT_BYTES))


def parse_record(text: str) -> Record:
    """From one of ours, or from OGN."""
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))  # pasted text has been through no reader
    values, lines, moves = parse_ogn(text) if (from_ogn := is_ogn(text)) else _entries(text)
    try:
        record = _record(values, moves)
        return _as_scored_in_ogn(record) if from_ogn else _checked(record)
    except BadOption as error:
        where = lines.get(error.key) or lines.get("game")
        raise BadInput(f"line {where}: {error}" if where else str(error)) from None


def _entries(text: str) -> tuple[dict[str, str], dict[str, int], list[Move]]:
    """The value of each key, the line of each, and the moves."""
    parts: dict[str, list[str]] = {}
    lines: dict[str, int] = {}
    moves: list[Move] = []
    key = None
    for number, raw in enumerate(text.split("\n"), 1):
        line = re.split("#|//", plain(raw))[0].strip()
        if not line:
            continue
        if entry := _ENTRY.fullmatch(line):
            key, line = entry[1].strip().casefold(), entry[2]
            if key not in _KEYS:
                raise BadInput(f"line {number}: {key[:20]!r} is not one of the keys {', '.join(_KEYS)}")
            if key in lines:
                raise BadInput(f"line {number}: {key!r} was already given on line {lines[key]}")
            lines[key] = number
        elif key not in ("moves", "position"):  # only these may run over several lines
            raise BadInput(f"line {number}: expected 'key: value', such as 'game: sungka' or 'moves: 1 7 4'")
        if key == "moves":
            moves += parse_moves(unquoted(line), number)
        else:
            parts.setdefault(key, []).append(_as_typed(raw) if key in _AS_TYPED else line)
    return {key: " ".join(texts) for key, texts in parts.items()}, lines, moves


def _as_typed(line: str) -> str:
    """A line's value with its own letters."""
    value = _AFTER_KEY.search(line[:_LONGEST_NOTE])
    kept = _BEFORE_COMMENT.match(value[1] if value else "")
    return kept[0] if kept else ""


def _printable(text: str) -> str:
    """Without what would steer a terminal."""
    words = unicodedata.normalize("NFC", text[:_LONGEST_NOTE]).split()
    return "".join(letter for letter in " ".join(words) if unicodedata.category(letter) != "Cc")


def _record(values: dict[str, str], moves: list[Move]) -> Record:
    setup = _setup({key: text for key, text in values.items() if key in GAME_OPTIONS})
    notes = {key: _printable(values.get(key, "")) for key in _AS_TYPED}
    names = tuple(filter(None, map(_bare, _NAME.findall(notes["names"]))))
    if len(names) == 1 and "," in names[0]:  # the quotes were round the whole list
        names = tuple(name.strip() for name in names[0].split(","))
    if names and len(names) != setup.players:
        raise BadOption("names", f"give {setup.players} names with commas between them, not {len(names)}")
    seats = read_seats(values["seats"], setup.players) if values.get("seats", "").strip() else b""
    record = Record(setup, moves, names, seats, _bare(notes["date"]), _bare(notes["result"]))
    if len(record.notes().encode()) > MOST_NOTE_BYTES:
        raise BadOption("names" if names else "date", f"the names and date take over {MOST_NOTE_BYTES} bytes")
    return record


def _bare(text: str) -> str:
    """Without the quotation marks round it. Others, as in an apostrophe, are part of it."""
    text = text.strip()
    return text[1:-1].strip() if re.fullmatch(_QUOTED, text) else text


def _setup(values: dict[str, str]) -> Setup:
    if "game" not in values:
        raise BadOption("game", "the record has no 'game:' line")
    setup = read_setup(values)
    # The same moves are legal for most numbers of players, so a default would misread in silence.
    if setup.variant.size_option == "players" and not {"players", "position"} & values.keys():
        raise BadOption("game", f"{setup.variant.title} needs a 'players:' line")
    return setup


def _score(record: Record) -> list[int] | None:
    """The stores that the result states. Words and 1-0 state none."""
    numbers = re.split(r"[\s,:/-]+", fold(record.result))
    if len(numbers) != record.setup.players or not all(re.fullmatch("[0-9]{1,6}", each) for each in numbers):
        return None
    score = list(map(int, numbers))
    return score if sum(score) > 1 else None


def _checked(record: Record) -> Record:
    """A score that the moves do not give shows that one was lost or mistyped."""
    if score := _score(record):
        stores = describe(play_moves(record.setup, record.moves)[0])["stores"]
        if score != stores:
            given = "-".join(map(str, stores))
            raise BadOption("result", f"the result is {record.result[:50]}, but the moves give {given}")
    return record


def _as_scored_in_ogn(record: Record) -> Record:
    """OGN has no word for an agreed stop, and leaves the rows unbanked once a store holds a majority."""
    if not (score := _score(record)):
        return record
    position = play_moves(record.setup, record.moves)[0]
    if position.ending() == "majority":
        is_within = all(seeds <= position.banked(player) for player, seeds in enumerate(score))
        if is_within and 2 * max(score) > record.setup.total_stones():
            return record
    elif position.can_stop():
        position.stop()
        if score == describe(position)["stores"]:
            return replace(record, moves=[*record.moves, Move(None)])
    return _checked(record)
