"""The records of finished games, in games/, as the text that `sungkaan replay` reads."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.drivers.files import Files
from sungkaan.model.game import Game
from sungkaan.model.history import PAGE_MOVES, player_and_house
from sungkaan.rules.record import record_lines
from sungkaan.storage.game_files import notes_of, read_moves

if TYPE_CHECKING:
    from collections.abc import Iterator

RECORDS_KEPT = const(50)

_FOLDER = const("games")
_DRAFT = const("record.draft")
_LINE_MOVES = const(20)
_SLICE_PAGES = const(3)  # whose text is under 1 kB


def numbers(files: Files) -> list[int]:
    names = files.names(_FOLDER)
    return sorted(int(name[:-4]) for name in names if name.endswith(".txt") and name[:-4].isdigit())


def pieces(game: Game, files: Files | None = None) -> "Iterator[str]":
    """The record, a few pages of moves at a time. Only the last piece ends with a newline."""
    text, index = [record_lines(game.setup), notes_of(game), "moves:"], 0
    while index < game.length:
        if index:
            yield "".join(text)
            text.clear()
        moves = read_moves(files, game, index, _SLICE_PAGES)
        if not moves:
            text.append(
                f"\n# The game ran to {game.length} moves, but the flash did not keep move {index + 1}."
            )
            break
        for start in range(0, len(moves), PAGE_MOVES):  # so that the short strings do not pile up
            text.append(_words(game, index + start, moves[start : start + PAGE_MOVES]))
        index += len(moves)
    yield "".join(text) + "\n"


def write(files: Files, game: Game) -> "Iterator[bool]":
    """One write at each step. The record takes its name only when it is whole."""
    files.discard(_DRAFT)
    written = 0
    try:
        for piece in pieces(game, files):
            if written:
                yield True
            files.write_at(_DRAFT, written, piece.encode())
            written += len(piece)
        files.rename(_DRAFT, _name(game.filing["number"]))
    except OSError:
        files.discard(_DRAFT)  # the save needs the room more
        raise
    for number in numbers(files)[:-RECORDS_KEPT]:
        files.remove(_name(number))


def _words(game: Game, index: int, moves: bytes) -> str:
    text = []
    for at, move in enumerate(moves, index):
        made = player_and_house(move, game.setup.holes)
        text.append("\n  " if at and at % _LINE_MOVES == 0 else " ")
        if made and game.setup.together:
            text.append(f"{made[0] + 1}:")
        text.append(str(made[1] + 1) if made else "stop")
    return "".join(text)


def _name(number: int) -> str:
    return f"{_FOLDER}/{number:06d}.txt"
