"""The commands' half that runs on the Pico. `install` sends this text; nothing imports it."""

import binascii
import hashlib
import os
import sys


def facts() -> tuple[str, tuple[int, ...], int]:
    about = sys.implementation
    return sys.platform, tuple(about.version[:3]), getattr(about, "_mpy", 0)


def table() -> "dict[str, object] | None":
    try:
        from sungkaan.board_table import TABLE
    except Exception:  # no firmware, or a damaged one, which flashing must be able to mend
        return None
    return TABLE  # type: ignore[no-any-return]


def stored_format() -> int | None:
    """The latest that the board's firmware reads."""
    try:
        from sungkaan.drivers.files import FORMAT
    except Exception:
        return None
    return FORMAT


def write_data(name: str, content: bytes, set_aside: bool) -> None:
    from sungkaan.drivers.files import Files

    files = Files("/data")
    if set_aside:
        files.protect(name)
    files.write(name, content)


def free_bytes() -> int:
    """At least. MicroPython counts each folder twice, so on a nearly full board its figure wraps round."""
    block, _, blocks, free = os.statvfs("/")[:4]
    return block * free if free <= blocks else 0


def kind(path: str) -> str | None:
    try:
        return "folder" if os.stat(path)[0] & 0x4000 else "file"
    except OSError:
        return None


def digests(path: str) -> dict[str, str]:
    """The SHA-256 of this file, or of each file under this folder."""
    found = {}
    if kind(path) == "folder":
        for name in os.listdir(path):
            found.update(digests(path + "/" + name))
    elif kind(path):
        digest = hashlib.sha256()
        with open(path, "rb") as file:
            while piece := file.read(1024):
                digest.update(piece)
        found[path] = binascii.hexlify(digest.digest()).decode()
    return found


def held_bytes(path: str) -> int:
    """The least that removing it would free. littlefs may keep a small file inside its folder's blocks."""
    block = os.statvfs("/")[0]
    if kind(path) == "folder":
        return 2 * block + sum(held_bytes(path + "/" + name) for name in os.listdir(path))
    size = os.stat(path)[6] if kind(path) else 0
    return -(-size // block) * block if size > block // 8 else 0


def remove(path: str) -> None:
    if kind(path) == "folder":
        for name in os.listdir(path):
            remove(path + "/" + name)
        os.rmdir(path)
    elif kind(path):
        os.remove(path)


def clear_staging(staging: str) -> None:
    # After a power cut inside a rename, littlefs leaves names out of its listings until it is next asked to
    # change something. Even a request that fails will do.
    try:  # noqa: SIM105
        os.remove(staging + "/nothing")
    except OSError:
        pass
    remove(staging)


def make_folder(path: str) -> None:
    if path and not kind(path):
        make_folder(path.rsplit("/", 1)[0])
        os.mkdir(path)


def stop_playing(backup: str | None) -> None:
    if backup:
        os.rename("/main.py", backup)
    remove("/main.py")


def make_room(shadows: tuple[str, ...]) -> None:
    """Remove the firmware but for its table, by which an update that is cut off still knows the layout."""
    for path in shadows:
        remove(path)
    for name in os.listdir("/lib/sungkaan") if kind("/lib/sungkaan") else ():
        if name not in ("__init__.mpy", "board_table.mpy"):
            remove("/lib/sungkaan/" + name)


def swap(staging: str, shadows: tuple[str, ...], backup: str | None) -> None:
    """Each rename is atomic. With main.py away first and back last, nothing plays in between."""
    stop_playing(backup)
    for path in shadows:
        remove(path)
    make_folder("/lib")
    if kind("/lib/sungkaan"):
        os.rename("/lib/sungkaan", staging + "/old")
    os.rename(staging + "/lib/sungkaan", "/lib/sungkaan")
    os.rename(staging + "/main.py", "/main.py")
    remove(staging)
