"""Opens what the store wrote, and upgrades what is old. It is loaded for the start-up only."""

from sungkaan.board import SENSOR_CHANNELS
from sungkaan.compat import TYPE_CHECKING
from sungkaan.drivers.files import ASIDE, HEAD_BYTES, Files, format_of
from sungkaan.model.game import Game
from sungkaan.model.history import PAGE_MOVES, History, pages_for
from sungkaan.model.session import Session
from sungkaan.model.settings import SEATS, Settings
from sungkaan.storage import fields
from sungkaan.storage import store as s
from sungkaan.storage.game_files import GAME, LOG, SLICE_PAGES, STORED_PAGE_BYTES, log_check
from sungkaan.storage.reading import SavedGame, read_games, read_settings

if TYPE_CHECKING:
    from collections.abc import Iterator

    from sungkaan.storage.fields import Fields, Read


def open_all(store: s.Store, histories: tuple[History, ...], afresh: bool) -> "Iterator[int | None]":
    """Has the store follow what its files hold. While old moves are being upgraded, it gives the percentage.

    `afresh` leaves the game and the settings alone, as they may be what crashes us.
    """
    store.due = 0
    open_calibration(store)
    if afresh:
        spare(store)
    settings = Settings() if afresh else open_settings(store, Settings())
    yield None
    saved = [] if afresh else find_games(store)
    _settle_seats(store, settings, saved)
    for each, history in zip(saved, histories):
        yield from fetch_moves(each, history, store)
    games = [each.game for each in saved]
    if not games:
        from sungkaan.model.draft import first_setup

        games.append(Game(first_setup(store.board, settings), 0, histories[0]))
        games[0].seats[:] = settings.seats
    store.follow(Session(settings, games, histories))


def spare(store: s.Store) -> None:
    """Nothing may now overwrite the game or the settings."""
    store.game_files.forget_logs()
    store.files.protect(GAME)
    store.files.protect(s.SETTINGS)


def open_calibration(store: s.Store) -> None:
    """Corrects the board's wiring, if the wizard has ever done so."""
    files, board = store.files, store.board

    def read(name: str) -> "Fields":
        payload = files.unsealed(name)
        saved = {"ring_turns": payload[: board.rings], "pad_inputs": payload[board.rings :]}
        if format_of(payload) > 1:
            saved = fields.unpack(payload)[0]
        turns, inputs, wiring = saved.get("ring_turns"), saved.get("pad_inputs"), store.calibration["wiring"]
        if not (isinstance(turns, bytes) and isinstance(inputs, bytes)):
            raise ValueError("bad calibration")
        fits = len(turns) == board.rings and len(inputs) == len(board.pad_inputs)
        if not fits or saved.get("wiring", wiring) != wiring:
            raise ValueError("made for another layout")
        if max(turns) > 23 or max(inputs) >= SENSOR_CHANNELS * len(board.sensors):
            raise ValueError("bad calibration")
        if not isinstance(saved.get("panel", 0), int):
            raise ValueError("bad calibration")
        return saved

    names = files.names()
    saved = files.attempt(s.CALIBRATION, read) if s.CALIBRATION in names else None
    if not saved and any(name.startswith(s.CALIBRATION + ASIDE) for name in names):
        from sungkaan.storage import set_aside

        saved = set_aside.restore(files, s.CALIBRATION, read)
    if saved:
        store.calibration.update(saved)
        board.ring_turns, board.pad_inputs = saved["ring_turns"], saved["pad_inputs"]
        if board.panel and saved.get("panel", board.panel[2]) != board.panel[2]:
            from sungkaan.panel import rewire

            rewire(board, saved["panel"])
        if "wiring" not in saved:
            store.write(s.CALIBRATION_PART, store.save_wiring)


def open_settings(store: s.Store, blank: Settings) -> Settings:
    def read(payload: bytes) -> Settings:
        settings = read_settings(payload, blank)
        if format_of(payload) == 1:
            store.due |= s.SETTINGS_PART
        return settings

    return store.files.load(s.SETTINGS, read) or blank


def find_games(store: s.Store, kind: "type[Game]" = Game) -> list[SavedGame]:
    files = store.files

    def open_save(name: str) -> list[SavedGame]:
        """ValueError if the save is damaged, or the layout has no room for it."""
        size, read = files.payload_size(name), _reader(files, name)
        found = read_games(lambda at, count: read(HEAD_BYTES + at, max(0, min(count, size - at))), size, kind)
        store.board.seating(found[0].game.setup)
        return found

    store.game_files.forget_logs()
    saved = files.attempt(GAME, open_save) or []
    if any(name.startswith(GAME + ".") for name in files.names()):
        from sungkaan.storage import set_aside

        as_found, saved = saved, set_aside.games_to_play(files, store.board.name, saved, open_save)
        if saved != as_found:
            store.due |= s.GAME_PART
    for each in saved:
        filing = each.game.filing
        if filing["logged"] and (each.is_old or filing.get("log_check") == log_check(files, filing)):
            each.use_log(_reader(files, LOG + str(filing["log"])))
            store.game_files.relied_on[filing["log"]] = filing["logged"]
        else:  # a log that is another game's is neither read nor written
            filing.update(log=0, logged=0)
        if each.is_old or (each.game.position.is_over() and not filing.get("recorded")):
            store.due |= s.GAME_PART
    return saved


def fetch_moves(saved: SavedGame, history: History, store: s.Store | None = None) -> "Iterator[int]":
    """Fills the history. Pages that it has no room for, and that the game's log lacks, are put there."""
    game = saved.game
    game.history, filing, pages = history, game.filing, pages_for(game.length)
    if saved.is_old:  # it gets a new log, so the old files stay whole until the new save replaces them
        filing.update(log=0, logged=0)
    history.clear()
    history.first = number = max(0, min(filing["logged"], pages - history.room))
    for page in saved.pages(number):
        if saved.is_old:
            yield 100 * number // pages
        if page == b"":
            continue
        is_full = number - history.first == history.room and filing["logged"] <= history.first
        while store and (is_full or not page) and max(history.first, filing["logged"]) < number:
            store = _extend_log(store, game, number)
            yield 100 * number // pages
        if page:
            history.set_page(number, page)
        else:
            history.first = number + 1
        number += 1
    if history.first * PAGE_MOVES > game.length:  # its last moves are lost, so undo begins with the next page
        history.first, game.floor = pages - 1, pages * PAGE_MOVES
    game.remind(game.position, game.length)


def _extend_log(store: s.Store, game: Game, full_pages: int) -> s.Store | None:
    """None if that failed."""
    store.due |= s.GAME_PART
    try:
        store.game_files.extend_log(game, full_pages)
    except OSError:  # the files that we read are now the only copy of those moves
        store.files.protect(GAME)
        store.game_files.forget_logs()
        return None
    return store


def _settle_seats(store: s.Store, settings: Settings, saved: list[SavedGame]) -> None:
    """The game's seats count, unless it never had its own, or `sungkaan settings` has changed them since."""
    were_edited = settings.filing.get("seated", bytes(SEATS)) != settings.seats
    for index, each in enumerate(saved):
        if not each.has_seats or (index == 0 and (each.is_old or were_edited)):
            each.game.seats[:] = settings.seats
    if saved and (were_edited or saved[0].game.seats != settings.seats):
        store.due |= s.GAME_PART | s.SETTINGS_PART


def _reader(files: Files, name: str) -> "Read":
    """Opening a file is slow and reads come in runs, so it keeps the last piece. A failure gives nothing."""
    start, piece = 0, b""

    def read(offset: int, size: int) -> bytes:
        nonlocal start, piece
        if offset < start or offset + size > start + len(piece):
            try:
                start, piece = offset, files.read(name, max(size, SLICE_PAGES * STORED_PAGE_BYTES), offset)
            except OSError:
                return b""
        return piece[offset - start : offset - start + size]

    return read
