"""Puts a built firmware on a board: copied aside, verified, and only then swapped in."""

import hashlib
import itertools
from collections import Counter
from pathlib import Path, PurePosixPath
from typing import Any

from tqdm import tqdm

from sungkaan_tools.device import finished_games
from sungkaan_tools.device.build import EARLIER_MAIN, PACKAGE
from sungkaan_tools.device.link import Link
from sungkaan_tools.support.errors import Failure

OLDEST_MICROPYTHON = (1, 27)  # earlier ones leave DMA running through a soft reset
STAGING = "/sungkaan.new"
SHADOWS = ("/sungkaan", "/sungkaan.py", "/sungkaan.mpy")  # import looks in / before /lib

_MPY_FORMAT = 3 << 8 | 6  # 6.3, as sys.implementation._mpy spells it
_ARM = range(4, 9)  # from armv6m to armv7emdp, all of which load armv6m code
_BLOCK_BYTES = 4096
_ENTRY_BYTES = 48  # a name, a date and their tags
_SPARE_BLOCKS = 8  # for /lib, and for bookkeeping
_TABLE_BLOCKS = 3  # the old table and its folder, which stay until the end
_REINSTALL = (
    "hold BOOTSEL as you plug it in and run 'sungkaan flash' (with --board pico-w or pico-2-w for a W)"
)


def load_helpers(link: Link) -> None:
    """Define the functions of on_board.py on the board."""
    link.exec(Path(__file__).with_name("on_board.py").read_text(encoding="utf-8"))


def require_firmware(link: Link) -> dict[str, Any]:
    """The table of a board whose firmware can take a record and be touched over USB. Loads the helpers."""
    load_helpers(link)
    places = [f"/{PACKAGE}/usb/fingers.mpy", "/sungkaan/usb/fingers.py"]
    table: dict[str, Any] | None = link.eval("table()")
    if table is None or not link.eval(f"any(kind(path) for path in {places!r})"):
        what = "no Sungkaan firmware" if table is None else "firmware that is too old for this"
        raise Failure(f"the board on {link.device} has {what}; run 'sungkaan flash' first")
    return table


def check_micropython(platform: str, version: tuple[int, ...], mpy: int) -> None:
    name = "MicroPython " + ".".join(map(str, version))
    if platform != "rp2":
        raise Failure(
            f"this board is not a Pico (its platform is {platform!r}); choose another with --device"
        )
    if version < OLDEST_MICROPYTHON:
        oldest = ".".join(map(str, OLDEST_MICROPYTHON))
        raise Failure(f"the board has {name} and needs {oldest} or later; {_REINSTALL}")
    if mpy & 0x3FF != _MPY_FORMAT or mpy >> 10 & 0x3F not in _ARM:
        raise Failure(f"the board's {name} cannot load Arm code in .mpy format 6.3; {_REINSTALL}")


def digests(files: dict[str, bytes], root: str = "") -> dict[str, str]:
    return {f"{root}/{path}": hashlib.sha256(data).hexdigest() for path, data in files.items()}


def installed(link: Link) -> dict[str, str]:
    """The digest of each file that is part of the board's program. Needs `load_helpers`."""
    places = ("/main.py", f"/{PACKAGE}", *SHADOWS)
    return dict(link.eval(f"[entry for place in {places!r} for entry in digests(place).items()]"))


def install(link: Link, files: dict[str, bytes]) -> str | None:
    """Make the board's program exactly these files. Gives the new name of a main.py that was not ours."""
    load_helpers(link)
    check_micropython(*link.eval("facts()"))
    link.exec(f"clear_staging({STAGING!r})")
    wanted = digests(files)
    present = installed(link)
    if present == wanted and not link.eval(f"any(kind(path) for path in {SHADOWS!r})"):
        return None
    backup, ours = None, (wanted["/main.py"], hashlib.sha256(EARLIER_MAIN).hexdigest())
    if link.eval("kind('/main.py')") and present.get("/main.py") not in ours:
        names = (f"/main.old{number}.py" for number in itertools.count(1))
        backup = next(name for name in names if not link.eval(f"kind({name!r})"))
    if _has_room_for_both(link, files):
        _stage(link, files, "nothing was changed")
        link.exec(f"swap({STAGING!r},{SHADOWS!r},{backup!r})")
    else:
        link.exec(f"stop_playing({backup!r});make_room({SHADOWS!r})")
        _stage(link, files, "the board will stay dark")
        link.exec(f"swap({STAGING!r},{SHADOWS!r},None)")
    return backup


def _blocks_for(files: dict[str, bytes]) -> int:
    """littlefs gives a large file whole blocks. Names and small files half fill pairs of blocks."""
    blocks, listed = _SPARE_BLOCKS, Counter[PurePosixPath]()
    for path, data in files.items():
        is_small = len(data) <= _BLOCK_BYTES // 8
        listed[PurePosixPath(path).parent] += _ENTRY_BYTES + len(data) * is_small
        blocks += 0 if is_small else len(data) // _BLOCK_BYTES + 1
    return blocks + sum(2 * (size // (_BLOCK_BYTES // 2) + 1) for size in listed.values())


def _has_room_for_both(link: Link, files: dict[str, bytes]) -> bool:
    """For the old version and the new, which a Pico W has not.

    If even the new alone cannot fit, the oldest finished games move to this computer. Failing that, it fails.
    """
    lacking = _blocks_for(files) * _BLOCK_BYTES - link.eval("free_bytes()")
    if lacking <= 0:
        return True
    lacking += _TABLE_BLOCKS * _BLOCK_BYTES
    lacking -= link.eval(f"sum(held_bytes(path) for path in {(f'/{PACKAGE}', *SHADOWS)!r})")
    if lacking > 0 and not finished_games.make_room(link, lacking):
        raise Failure(f"the board is too full to update; delete {lacking // 1024} kB of files with mpremote")
    return False


def _stage(link: Link, files: dict[str, bytes], if_garbled: str) -> None:
    folders = sorted({str(PurePosixPath(STAGING, path).parent) for path in files})
    link.exec(f"for folder in {folders!r}: make_folder(folder)")
    total = sum(map(len, files.values()))
    with tqdm(desc="Copying", total=total, unit="B", unit_scale=True, leave=False, disable=None) as bar:
        for path, data in files.items():
            link.put(f"{STAGING}/{path}", data)
            bar.update(len(data))
    if link.eval(f"digests({STAGING!r})") != digests(files, STAGING):
        raise Failure(f"the files on the board differ from those sent, so {if_garbled}; try again")
