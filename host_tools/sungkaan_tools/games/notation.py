"""Games and moves as people write them: counted from 1, or as oware's letters."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from sungkaan.rules import Position, Setup
from sungkaan.rules.options import MOST_STONES
from sungkaan_tools.support.errors import BadInput

_LETTERS = ("ABCDEF", "abcdef")  # each player's houses, in sowing order

# Such as FfBe, or 12.B+3! with its number, the seeds that it took and a verdict.
_LETTER_MOVES = re.compile(r"(?:[0-9]++\.++)?((?:[A-Fa-f](?:\+[0-9]++)?[!?]*+)++)")
_MOVE_NUMBER = re.compile(r"[0-9]++\.++")
_MOVE = re.compile(r"(?:([0-9]{1,6}):)?([0-9]{1,6})")
_ROW = re.compile(r"([0-9 ,]+)[(\[] ?([0-9]+) ?[)\]][ ,;/|]*")
_QUOTES = "\"'`\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u2039\u203a"
# The endings that other programs, and people at a wooden board, play on through.
_WHY_OVER = {
    "majority": ", as a store holds more than half the seeds",
    "quiet": ", after too many moves without a capture",
    "repeated": ", as a position was repeated",
}


@dataclass(frozen=True)
class Move:
    """`house` and `player` count from 0. No house is an agreed stop; no player is whoever has the turn."""

    house: int | None
    player: int | None = None
    line: int | None = None
    is_letter: bool = False


def fold(text: str) -> str:
    """Lower case, with no accents, invisible marks or typographic dashes."""
    return plain(text).casefold()


def plain(text: str) -> str:
    """As `fold`, but in its own case."""
    if text.isascii():
        return text
    # A letter at a time, since ordering a run of accents takes quadratic time.
    decomposed = "".join(unicodedata.normalize("NFKD", letter) for letter in text)
    kept = (letter for letter in decomposed if unicodedata.category(letter) not in ("Mn", "Cf"))
    return "".join("-" if unicodedata.category(letter) == "Pd" else letter for letter in kept)


def unquoted(text: str) -> str:
    """Without the spaces round it, or quotation marks of any kind."""
    return text.strip().strip(_QUOTES).strip()


def game_name(text: str) -> str:
    return re.sub(r"[\s_-]+", "-", fold(text).strip())


def parse_moves(text: str, line: int | None = None) -> list[Move]:
    moves = []
    words = re.findall(r"[^\s,;]+", ":".join(part.strip() for part in plain(text).split(":")))
    if any(map(_LETTER_MOVES.fullmatch, words)):  # among numbered houses, "1." could be a move
        words = [word for word in words if not _MOVE_NUMBER.fullmatch(word)]
    if words:
        words[-1] = words[-1].removesuffix(".")
    for word in filter(None, words):
        if word.casefold() == "stop":
            moves.append(Move(None, None, line))
        elif found := _MOVE.fullmatch(word):
            moves.append(Move(int(found[2]) - 1, int(found[1]) - 1 if found[1] else None, line))
        elif lettered := letter_moves(word, line):
            moves += lettered
        else:
            where = f"line {line}: " if line else ""
            raise BadInput(
                f"{where}{word[:20]!r} is not a move; write a house (4), player:house (2:4), stop, "
                "or in oware a letter (A to F, a to f)"
            )
    return moves


def letter_moves(word: str, line: int | None) -> list[Move]:
    """None at all unless the whole word is oware's letters."""
    found = _LETTER_MOVES.fullmatch(word)
    letters = filter(str.isalpha, found[1] if found else "")
    return [Move(_LETTERS[0].index(letter.upper()), int(letter.islower()), line, True) for letter in letters]


def parse_position(text: str) -> list[bytes]:
    """Each player's houses and then their store, from such as "0 3 1 (31) / 1 0 4 (28)"."""
    rows: list[bytes] = []
    text, at = " ".join(text.split()), 0
    while at < len(text) or not rows:
        found = _ROW.match(text, at)
        if not found:
            raise BadInput(
                f"cannot read the position at {text[at : at + 20]!r}; write each player's houses with the "
                "store in brackets, such as 0 3 1 (31) / 1 0 4 (28)"
            )
        counts = [*re.findall("[0-9]+", found[1]), found[2]]
        if any(len(count) > 6 or int(count) > MOST_STONES for count in counts):
            raise BadInput(f"the position has more than {MOST_STONES} stones")
        rows.append(bytes(map(int, counts)))
        at = found.end()
    for player, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise BadInput(
                f"the position gives player 1 {len(rows[0]) - 1} houses, but player {player} {len(row) - 1}"
            )
    return rows


def choosing(position: Position) -> list[int]:
    """The players who may choose now, counted from 1."""
    return [player + 1 for player in range(position.players) if position.may_choose(player)]


def _objection(position: Position, move: Move) -> str | None:
    choosers = choosing(position)
    if not choosers:
        return "the game is already over" + _WHY_OVER.get(position.ending() or "", "")
    if move.house is None:
        return _objection_to_stopping(position)
    if move.is_letter and (objection := _objection_to_letter(position, move.house, move.player or 0)):
        return objection
    if move.player is None and len(choosers) > 1:
        return f"both players may choose here, so write 1:{move.house + 1} or 2:{move.house + 1}"
    player = choosers[0] - 1 if move.player is None else move.player
    if player + 1 not in choosers:
        return f"it is not player {player + 1}'s turn"
    if not 0 <= move.house < position.holes:
        return f"there is no house {move.house + 1}, only 1 to {position.holes}"
    if not position.house(player, move.house):
        return f"player {player + 1}'s house {move.house + 1} is empty"
    if not position.is_legal(move.house, player):
        return f"player {player + 1} may not sow house {move.house + 1}: {position.duty}".removesuffix(": ")
    return None


def _objection_to_letter(position: Position, house: int, player: int) -> str | None:
    letter = _LETTERS[player][house]
    if not position.lettered:
        return f"letters such as {letter} are for oware; {position.title}'s houses are 1 to {position.holes}"
    if not position.may_choose(player):
        own = _LETTERS[1 - player]
        return (
            f"{letter} is player {player + 1}'s house, but it is player {2 - player}'s turn, "
            f"whose houses are {own[0]} to {own[-1]}"
        )
    return None


def _objection_to_stopping(position: Position) -> str | None:
    if position.can_stop():
        return None
    when = " outside a match" if "match" in position.options else ""
    return f"{position.title} cannot be stopped by agreement{when}"


def play_moves(setup: Setup, moves: list[Move]) -> tuple[Position, list[Move]]:
    """The position after the moves, and the same moves with every player filled in."""
    position = setup.start()
    played = []
    for number, move in enumerate(moves, 1):
        if objection := _objection(position, move):
            where = f"line {move.line}: " if move.line else ""
            raise BadInput(f"{where}move {number} is illegal: {objection}")
        player = position.turn() if move.player is None else move.player
        played.append(Move(move.house, player, move.line))
        if move.house is None:
            position.stop()
        else:
            position.play(move.house, player)
    return position, played


def describe(position: Position) -> dict[str, Any]:
    """The position as `replay --json` prints it."""
    players = range(position.players)
    turn = position.turn()
    state: dict[str, Any] = {
        "houses": [[position.house(player, house) for house in range(position.holes)] for player in players],
        "stores": [position.banked(player) for player in players],
        "turn": None if turn is None else turn + 1,
        "winners": [player + 1 for player in position.winners()],
    }
    if position.setup.together:
        state["choosing"] = choosing(position)
        state["hands"] = [position.hand(player) for player in players]
    if position.setup.match:
        state["open_houses"] = [position.open_houses(player) for player in players]
        state["rounds_played"] = position.rounds_played  # type: ignore[attr-defined]
    return state
