"""A game on flash: a small save that is replaced after each move, and a log that takes each full page.

The log is only ever written past the pages that the save on flash relies on, so the two always agree.
"""

from binascii import crc32

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.drivers.files import FORMAT_3_MARK, Files, seal_pieces
from sungkaan.model.game import Game
from sungkaan.model.history import PAGE_BYTES, PAGE_MOVES, pages_for
from sungkaan.storage import fields

if TYPE_CHECKING:
    from collections.abc import Sequence

    from sungkaan.storage.fields import Fields

GAME = const("game.sav")
BEFORE = const("game.sav.before")  # a save that is to become part of the next one, as the previous game
LOG = const("moves.log")
STORED_PAGE_BYTES = const(128)  # a page and its check
SLICE_PAGES = const(8)


def filing_of(game: Game) -> "Fields":
    """The fields of its save that are no part of the game: its log, its record, and a later version's."""
    game.filing = game.filing or {"log": 0, "logged": 0}
    if game.rewound_to is not None:
        game.filing.update(logged=min(game.filing["logged"], game.rewound_to // PAGE_MOVES), recorded=None)
        game.rewound_to = None
    return game.filing  # type: ignore[no-any-return]


def notes_of(game: Game) -> str:
    """The lines, such as its players' names, of the record that it was loaded from."""
    return str(filing_of(game).get("notes") or "")


def checked(page: bytes | None, number: int) -> bytes:
    """As a file holds it. A lost page keeps its place, with a check that fails."""
    content = page or bytes(PAGE_BYTES)
    return content + (crc32(content, number + (not page)) & 0xFFFF).to_bytes(2, "little")


def unchecked(stored: bytes, number: int) -> bytes | None:
    page = stored[:PAGE_BYTES]
    return page if stored == checked(page, number) else None


def game_bytes(games: "Sequence[Game]", uses_logs: bool = True) -> bytes:
    """The content of a save. Unless it uses their logs, it holds every page that the games hold."""
    return b"".join(_game_pieces(games, uses_logs))


def _game_pieces(games: "Sequence[Game]", uses_logs: bool) -> list[bytes]:
    groups, pages = [], []
    for name, game in zip(("game", "previous"), games):
        group = dict(filing_of(game))
        if not (uses_logs and group["logged"]):
            group.update(log=None, logged=None, log_check=None)
        first = max(group["logged"] or 0, game.history.first)
        group.update(
            setup=game.setup.arguments(),
            seed=game.seed,
            position=game.position.data,  # so that starting up need not replay the game
            length=game.length,
            pages_from=first if first != (group["logged"] or 0) else None,
            seats=game.seats if uses_logs or any(game.seats) else None,
            hints=game.hints if any(game.hints) else None,
            handover=game.handover and {"length": game.handover[0], "seats": game.handover[1]},
            preferences=game.preferences or None,
            floor=game.floor or None,
        )
        groups.append(fields.pack({name: group}))
        pages += [
            checked(game.history.page(number), number) for number in range(first, pages_for(game.length))
        ]
    return [FORMAT_3_MARK] + groups + [fields.END] + pages


def log_check(files: Files, filing: "Fields") -> int:
    """What ties a log to its game: a check of the last page that the game relies on."""
    return crc32(_read_log(files, filing, filing["logged"] - 1, 1)) & 0x3FFFFFFF


def read_moves(files: Files | None, game: Game, start: int, most_pages: int) -> bytes:
    """The moves from any index on, as History has them. They stop short at a page that the flash lost."""
    filing, history, first = filing_of(game), game.history, start // PAGE_MOVES
    logged = _read_log(files, filing, first, most_pages) if files and first < history.first else b""
    moves = b""
    for number in range(first, min(first + most_pages, pages_for(game.length))):
        at = (number - first) * STORED_PAGE_BYTES
        stored = logged[at : at + STORED_PAGE_BYTES] if number < filing["logged"] else b""
        page = history.page(number) if number >= history.first else unchecked(stored, number)
        if page is None:
            break
        moves += page[-PAGE_MOVES:]
    return moves[start % PAGE_MOVES : game.length - first * PAGE_MOVES]


def _read_log(files: Files, filing: "Fields", first: int, pages: int) -> bytes:
    try:
        return files.read(LOG + str(filing["log"]), pages * STORED_PAGE_BYTES, first * STORED_PAGE_BYTES)
    except OSError:
        return b""


class GameFiles:
    def __init__(self, files: Files, layout: str) -> None:
        self._files = files
        self._layout = layout
        self.forget_logs()

    def forget_logs(self) -> None:
        self.relied_on: dict[int, int] = {}  # the number of each log that the save names, and its pages
        self._is_tidy = False

    def save(self, games: "Sequence[Game]") -> bool:
        """One write. True if the log had some catching up to do, so that this must be called again."""
        for game in games:
            if self._is_behind(game):
                try:
                    self.extend_log(game, game.length // PAGE_MOVES)
                    return True
                except OSError:
                    if game.length // PAGE_MOVES - game.filing["logged"] > SLICE_PAGES:
                        raise  # short of that, the save can hold those pages itself, and may yet fit
        for game in games:
            filing = game.filing
            if filing["logged"] and self.relied_on.get(filing["log"]) != filing["logged"]:
                filing["log_check"] = log_check(self._files, filing)
        games[0].filing["layout"] = self._layout
        self._files.write(GAME, *seal_pieces(_game_pieces(games, True)))
        self._tidy(games)
        return False

    def extend_log(self, game: Game, full_pages: int) -> None:
        filing, history = filing_of(game), game.history
        start = filing["logged"]
        end = min(full_pages, start + SLICE_PAGES)
        log = filing["log"] or self._files.free_number(LOG)
        pages = [checked(history.page(at) if at >= history.first else None, at) for at in range(start, end)]
        self._files.write_at(LOG + str(log), start * STORED_PAGE_BYTES, b"".join(pages))
        filing.update(log=log, logged=end)

    def _is_behind(self, game: Game) -> bool:
        """After an undo the save must first let go of the pages that are to be written again."""
        filing = filing_of(game)
        return bool(self.relied_on.get(filing["log"], 0) <= filing["logged"] < game.length // PAGE_MOVES)

    def _tidy(self, games: "Sequence[Game]") -> None:
        """Remove what the save has stopped needing. Any other log may belong to a save that is aside."""
        before = self.relied_on
        self.relied_on = {game.filing["log"]: game.filing["logged"] for game in games if game.filing["log"]}
        unwanted = [LOG + str(number) for number in before]
        if not self._is_tidy:
            self._is_tidy = True
            if len(games) > 1 and BEFORE in self._files.names():
                self._files.discard(BEFORE)
            names = self._files.names()
            if not any(name.startswith(GAME + ".") for name in names):  # then a power cut left them
                unwanted = [name for name in names if name.startswith(LOG)]
        for name in unwanted:
            if name not in [LOG + str(number) for number in self.relied_on]:
                self._files.discard(name)
