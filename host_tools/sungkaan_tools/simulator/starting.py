"""Makes a simulated board start on a given game, as a real one resumes a saved game."""

import argparse
import errno
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from sungkaan import saves
from sungkaan.drivers.files import Files, seal, unseal
from sungkaan.game import Game
from sungkaan.model.draft import first_setup, setup_for
from sungkaan.model.settings import OWN_RULES
from sungkaan.rules import Setup
from sungkaan.rules.options import HOUSE_RULES
from sungkaan.rules.record import record_lines
from sungkaan.settings import Settings
from sungkaan.storage.reading import read_games
from sungkaan_tools.games import loading
from sungkaan_tools.games.options import read_seats
from sungkaan_tools.games.records import Record
from sungkaan_tools.layout import Layout
from sungkaan_tools.support.errors import BadInput, Failure

LOCK = ".lock"
STARTED_AS = "started-as.txt"  # the options that began it, whatever game the menu has chosen since
_MOST_ON_THE_OVAL = 5
_LONGEST_ROW_ON_THE_OVAL = 7


def usual_layout(setup: Setup) -> str:
    if setup.holes > _LONGEST_ROW_ON_THE_OVAL:
        return "rows-9"
    return "oval" if setup.players <= _MOST_ON_THE_OVAL else f"round-{setup.players}"


def layout_for(args: argparse.Namespace, record: Record | None) -> str:
    """Whoever was sent a record should not need to know which board it fits."""
    if args.layout is not None:
        return str(args.layout)
    return usual_layout(record.setup) if record and args.file else "oval"


def check_room(layout: Layout, setup: Setup) -> None:
    try:
        layout.board().seating(setup)
    except ValueError as error:
        wanted = f"round-{setup.players}" if setup.variant.shape == "circle" else usual_layout(setup)
        raise BadInput(str(error) if layout.name == wanted else f"{error}; try --layout {wanted}") from None


def starting_files(setup: Setup, settings: Settings | None = None) -> dict[str, bytes]:
    """The settings take on the game's opening and house rules, so that a rematch is played the same way."""
    if settings is None:
        settings = Settings()
        settings.played = True  # whoever names a game needs no invitation to the lessons
    if setup.together:
        settings.set_opening(True)
    if house_rules := {name: value for name, value in setup.arguments().items() if name in OWN_RULES}:
        settings.rules = "own"
        for name in OWN_RULES:
            setattr(settings, name, house_rules.get(name))
    if setup.match:
        settings.rounds = setup.rounds or 0
    return {saves.GAME: seal(Game(setup).to_bytes()), saves.SETTINGS: seal(settings.to_bytes())}


def files_for(record: Record, given: Collection[str] = ()) -> dict[str, bytes]:
    """Those of a new board that has this record's game in play. A full finish lasts only if it was given."""
    settings = Settings()
    settings.played = True
    if "finish" in given:
        settings.finish = record.setup.finish
    return starting_files(record.setup, settings) | {saves.GAME: loading.save_of(loading.game_of(record))}


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).write_bytes(content)


@contextmanager
def saves_folder(
    folder: Path | None,
    layout: Layout,
    game: Setup | Record | None,
    given: Collection[str] = (),
    seats: str | None = None,
) -> Iterator[Path]:
    """The folder that stands for a board's flash, for this process alone. None gives a temporary one.

    It starts on `game`, or goes on with the one that it holds, with these `seats`. Its settings supply the
    options of a Setup that were not `given`, and are left as they are. A Record is taken as it is, and
    replaces any other game. A Failure in the body is taken for a failed start, and what was put in the folder
    for it is taken out again.
    """
    record = Record(game, []) if isinstance(game, Setup) else game
    if record:
        check_room(layout, record.setup)
    if folder is None:
        files = files_for(record, given) if record else {}
        files |= _reseated(files, layout, seats, None)
        with explained(Path("a temporary folder")):
            temporary = tempfile.TemporaryDirectory()
        with temporary as name:
            with explained(Path(name)):
                write_files(Path(name), files)
            yield Path(name)
        return
    with locked(folder):
        with explained(folder):
            files = _files_to_open(folder, layout, game, given, seats)
            before = {name: content_of(folder / name) for name in files}
        try:
            with explained(folder):
                for name, content in files.items():
                    Files(str(folder)).write(name, content)
            yield folder
        except Failure:
            with suppress(OSError, Failure):
                _put_back(folder, files, before)
            raise


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder if need be. The lock is the system's, so it never outlives the process."""
    import filelock  # slow to load, and most commands that come here lock nothing

    lock = filelock.FileLock(folder / LOCK, timeout=0)
    made: list[Path] = []
    try:
        with explained(folder):
            made = [path for path in (folder, *folder.parents) if not path.exists()]
            folder.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire()
            except filelock.Timeout:
                raise Failure(f"{folder} is in use by a simulator; stop that one first") from None
        yield
    finally:
        if lock.is_locked:
            with suppress(OSError):  # while we still hold it, or we might remove another's
                (folder / LOCK).unlink()
            lock.release()
        for path in made:
            with suppress(OSError):
                path.rmdir()  # if it is still empty


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turns the system's complaints about a folder of saves into one line."""
    name = str(folder) if len(str(folder)) <= 200 else f"{str(folder)[:60]}..."
    try:
        yield
    except OSError as error:
        kind = Failure if error.errno in (errno.ENOSPC, errno.EIO) else BadInput
        cause = "it is not a folder" if error.errno in (errno.EEXIST, errno.ENOTDIR) else error.strerror
        raise kind(f"cannot keep saves in {name}: {cause}") from None


def _files_to_open(
    folder: Path, layout: Layout, game: Setup | Record | None, given: Collection[str], seats: str | None
) -> dict[str, bytes]:
    held = {path.name: path.read_bytes() for path in folder.iterdir() if loading.is_part_of_a_save(path.name)}
    if isinstance(game, Record):
        files = _files_to_load(folder, layout, game, held)
    else:
        files = _files_to_start(folder, layout, game, given)
    if seats is None and not (files and isinstance(game, Record)):
        return files
    settings = _stored_settings(folder)
    return files | _reseated(held | files, layout, seats, settings) | _giving_way(settings)


def _files_to_load(folder: Path, layout: Layout, record: Record, held: dict[str, bytes]) -> dict[str, bytes]:
    """The same record again goes on with the game that it began."""
    game, old = loading.game_of(replace(record, seats=b"")), loading.saved_game(layout.board(), held)
    if held.get(saves.GAME) is not None and old is None:
        raise BadInput(
            f"{folder / saves.GAME} is damaged, from a newer version, or too large for this layout; move it, "
            "or give another --saves"
        )
    started_as = game.record().encode()
    if old and started_as == content_of(folder / STARTED_AS):
        return {}
    game = loading.game_of(record)
    loading.replace_game(game, old)
    return {saves.GAME: loading.save_of(game), STARTED_AS: started_as}


def _reseated(
    files: dict[str, bytes], layout: Layout, seats: str | None, settings: Settings | None
) -> dict[str, bytes]:
    """The save in these files, or that of a first game, with other players."""
    if seats is None:
        return {}
    board = layout.board()
    game = loading.saved_game(board, files)
    if game is None and saves.GAME in files:
        raise BadInput("the saved game is damaged, or from a newer version, so it cannot take --seats")
    game = game or Game(first_setup(board, settings or Settings()))
    game.seats[: game.setup.players] = read_seats(seats, game.setup.players)
    return {saves.GAME: loading.save_of(game)}


def _giving_way(settings: Settings | None) -> dict[str, bytes]:
    """Seats that `sungkaan settings` has changed since the last run would override the game's own."""
    if settings is None or settings.filing.get("seated", bytes(len(settings.seats))) == settings.seats:
        return {}
    settings.filing["seated"] = bytes(settings.seats)
    return {saves.SETTINGS: seal(settings.to_bytes())}


def _files_to_start(
    folder: Path, layout: Layout, setup: Setup | None, given: Collection[str]
) -> dict[str, bytes]:
    saved = content_of(folder / saves.GAME)
    options = record_lines(setup).encode() if setup else b""
    if saved is None:
        if setup is None:
            return {}
        game = Game(_under(_stored_settings(folder), setup, given))
        return {STARTED_AS: options, saves.GAME: seal(game.to_bytes())}
    try:
        payload = unseal(saved)
        held = read_games(lambda at, size: payload[at : at + size], len(payload))[0].game.setup
    except (ValueError, IndexError):
        if setup is None:
            return {}  # the firmware sets it aside, as on a board
        raise BadInput(
            f"{folder / saves.GAME} is damaged, or from a newer version; move it, or give another --saves"
        ) from None
    try:
        check_room(layout, held)
    except BadInput as error:
        raise BadInput(f"{folder} holds a game that does not fit: {error}, or another --saves") from None
    if setup and setup != held and options != content_of(folder / STARTED_AS):
        words = ", ".join(record_lines(held).splitlines())
        raise BadInput(
            f"{folder} already holds a game ({words}); leave out the game options to go on with it, "
            "or give another --saves"
        )
    return {}


def _under(settings: Settings | None, setup: Setup, given: Collection[str]) -> Setup:
    if settings is None:
        return setup
    stored = setup_for(setup.game, setup.size(), settings, match=setup.match)
    supplied = {*dict(HOUSE_RULES), "stones"} - set(given)
    changes = {key: value for key, value in stored.arguments().items() if key in supplied}
    try:
        return setup.replace(together=(setup if "opening" in given else stored).together, **changes)
    except ValueError as error:
        raise BadInput(f"under the folder's settings, {error}") from None


def _stored_settings(folder: Path) -> Settings | None:
    saved = content_of(folder / saves.SETTINGS)
    try:
        return None if saved is None else Settings.from_bytes(unseal(saved))
    except (ValueError, IndexError):
        raise BadInput(
            f"{folder / saves.SETTINGS} is damaged, or from a newer version; see 'sungkaan settings --reset'"
        ) from None


def _put_back(folder: Path, files: dict[str, bytes], before: dict[str, bytes | None]) -> None:
    if any(content_of(folder / name) not in (files[name], before[name]) for name in files):
        return  # somebody has played
    disk = Files(str(folder))  # which clears away a draft
    for name, content in before.items():
        if content is None:
            disk.discard(name)
        elif content != content_of(folder / name):
            disk.write(name, content)


def content_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
