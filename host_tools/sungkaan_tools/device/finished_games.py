"""The records of a board's finished games, and copying them to this computer."""

import errno
import itertools
import re
from pathlib import Path

from sungkaan_tools.device.link import Link
from sungkaan_tools.support.errors import BadInput, Failure

USUAL_FOLDER = Path("games")

_RECORDS = "/data/games"
_LIST_RECORDS = f"""
import os
try:
    names = [entry[0] for entry in os.ilistdir({_RECORDS!r}) if entry[1] == 0x8000]
except OSError:
    names = []
"""


def names(link: Link) -> list[str]:
    """Oldest first. A name from the board becomes a path here, so only plain ones are given."""
    link.exec(_LIST_RECORDS)
    return sorted(name for name in link.eval("names") if re.fullmatch(r"\w[\w .-]*\.txt", name))


def fetch(link: Link, name: str) -> bytes:
    return link.get(f"{_RECORDS}/{name}")


def make_room(link: Link, lacking_bytes: int) -> bool:
    """Move the oldest to this computer, if that would free enough. It needs the board's helpers."""
    leaving = []
    for name in names(link):
        if lacking_bytes > 0 and (held_bytes := link.eval(f"held_bytes('{_RECORDS}/{name}')")):
            lacking_bytes -= held_bytes
            leaving.append(name)
    if lacking_bytes > 0:
        return False
    for name in leaving:
        keep(USUAL_FOLDER / name, fetch(link, name))
        link.exec(f"remove('{_RECORDS}/{name}')")
        print(f"To make room, the finished game {name} has moved to {USUAL_FOLDER.resolve()}.", flush=True)
    return True


def keep(wanted: Path, record: bytes) -> Path | None:
    """Write under the first free name, unless the record is there already. Every board numbers from 1."""
    others = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
        for path in itertools.chain([wanted], others):
            if not path.exists():
                with path.open("xb") as file:
                    file.write(record)
                return path
            if path.is_file() and path.read_bytes() == record:
                break
    except OSError as error:
        kind = BadInput if error.errno == errno.ENAMETOOLONG else Failure
        raise kind(f"cannot write {wanted}: {error.strerror}") from None
    return None
