"""`sungkaan settings`: shows, changes and resets the settings of a board or of a simulator's folder."""

import argparse
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sungkaan.drivers.files import Files, seal, unseal
from sungkaan.saves import SETTINGS
from sungkaan.settings import Settings
from sungkaan_tools.device import setting_words as words
from sungkaan_tools.device.install import load_helpers
from sungkaan_tools.device.link import BoardError, visit
from sungkaan_tools.simulator import starting
from sungkaan_tools.support.errors import BadInput, Failure

_ON_BOARD = f"/data/{SETTINGS}"
_SETTINGS_FORMAT = 2


@dataclass(frozen=True)
class _Place:
    """Where settings are kept. `write` is told whether the file that is there must be set aside first."""

    name: str
    stored: bytes | None
    write: Callable[[bytes, bool], None]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = words.reference()
    parser.add_argument("changes", nargs="*", metavar="NAME=VALUE", help="such as touch=3 sound=off")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--device", metavar="D", help="the Pico's serial port (default: the one attached)")
    where.add_argument("--saves", type=Path, metavar="DIR", help="a simulator's folder, in place of a board")
    parser.add_argument("--reset", action="store_true", help="all to their defaults first; progress is kept")
    parser.add_argument("--json", action="store_true", help="print the settings as JSON")


def run(args: argparse.Namespace) -> None:
    changes = words.parse_changes(args.changes)  # before a game is interrupted for them
    is_changing = bool(changes) or args.reset
    place = _board(args.device, is_changing) if args.saves is None else _folder(args.saves, is_changing)
    with place as opened:
        settings = _read(opened, args.reset)
        is_unusable = settings is None
        settings = settings or Settings()
        if args.reset:
            settings.reset()
        words.apply(settings, changes)
        if is_changing:
            opened.write(seal(settings.to_bytes()), is_unusable)
    print(json.dumps(words.shown(settings), indent=2) if args.json else words.table(settings))


def _read(place: _Place, resetting: bool) -> Settings | None:
    try:
        return Settings() if place.stored is None else Settings.from_bytes(unseal(place.stored))
    except (ValueError, IndexError):
        if resetting:
            return None
        raise Failure(
            f"the settings {place.name} are damaged, or from a newer version; "
            "--reset sets them aside and starts from the defaults"
        ) from None


@contextmanager
def _folder(folder: Path, is_changing: bool) -> Iterator[_Place]:
    def write(content: bytes, set_aside: bool) -> None:
        files = Files(str(folder))
        if set_aside:
            files.protect(SETTINGS)
        files.write(SETTINGS, content)

    if is_changing:
        with starting.locked(folder), starting.explained(folder):
            yield _Place(f"in {folder}", starting.content_of(folder / SETTINGS), write)
        return
    with starting.explained(folder):
        if not folder.exists():
            raise BadInput(f"there is no folder {folder}")
        yield _Place(f"in {folder}", starting.content_of(folder / SETTINGS), write)


@contextmanager
def _board(device: str | None, is_changing: bool) -> Iterator[_Place]:
    def write(content: bytes, set_aside: bool) -> None:
        try:
            link.exec(f"write_data({SETTINGS!r},{content!r},{set_aside})")
        except BoardError as error:
            raise Failure(f"the board kept its old settings: {error.cause}") from None

    with visit(device) as link:
        load_helpers(link)
        stored_format = link.eval("stored_format()")
        if stored_format is None:
            raise Failure(f"the board on {link.device} has no Sungkaan firmware; run 'sungkaan flash' first")
        if is_changing and stored_format < _SETTINGS_FORMAT:
            raise Failure(
                "the board's firmware is too old to take these settings; run 'sungkaan flash' first"
            )
        stored = link.get(_ON_BOARD) if link.eval(f"kind({_ON_BOARD!r})") == "file" else None
        yield _Place(f"on {link.device}", stored, write)
