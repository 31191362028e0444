"""A Pico that was plugged in with BOOTSEL held: it is a drive, and takes a UF2 file."""

import os
import re
import string
import sys
import time
from contextlib import suppress
from pathlib import Path

from sungkaan_tools.device import link
from sungkaan_tools.support.errors import Failure

RESTART_S = 30.0

_CHIPS = {"RPI-RP2": "RP2040", "RP2350": "RP2350"}  # by Board-ID, which is also the drive's label
_SETTLE_S = 1.0  # for the system to set a new port's permissions


def folder_named(device: str) -> Path | None:
    """None if the name may be a serial port's."""
    # Windows opens the port itself to answer any question about such a path, and raises if it is busy.
    if re.fullmatch(r"(\\\\[.?]\\)?COM[0-9]+:?", device, re.IGNORECASE):
        return None
    if re.fullmatch("[A-Za-z]:", device):  # by itself it would mean the drive's current folder
        device += "/"
    return Path(device) if os.path.isdir(device) else None  # which, unlike Path's, never raises


def chip_on(drive: Path) -> str | None:
    """Which chip's boot drive this folder is, if any."""
    with suppress(OSError, ValueError):
        about = (drive / "INFO_UF2.TXT").read_text(errors="replace")
        return next((chip for name, chip in _CHIPS.items() if f"Board-ID: {name}" in about), None)
    return None


def mount_points() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]]
    if sys.platform == "darwin":
        return sorted(Path("/Volumes").iterdir())
    with suppress(OSError):
        return fat_mounts(os.fsdecode(Path("/proc/mounts").read_bytes()))
    return []


def fat_mounts(mounts: str) -> list[Path]:
    """From the text of /proc/mounts, which writes a space in a name as \\040."""
    entries = (line.split(" ") for line in mounts.splitlines())
    return [
        Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), entry[1]))
        for entry in entries
        if entry[2] in ("vfat", "msdos")
    ]


def drives() -> list[Path]:
    return [drive for drive in mount_points() if chip_on(drive)]


def unmounted_drive() -> Path | None:
    """A Linux with no desktop does not mount a drive by itself."""
    return next((path for name in _CHIPS if (path := Path("/dev/disk/by-label", name)).exists()), None)


def install_micropython(drive: Path, image: bytes) -> str:
    """Write the image and wait for the board to come back. Gives its serial port."""
    others = set(link.attached_ports())
    trouble = None
    try:
        with (drive / "micropython.uf2").open("wb") as file:
            file.write(image)
            file.flush()
            os.fsync(file.fileno())
    except PermissionError:
        raise Failure(f"you may not write to {drive}; mount it as your own user") from None
    except OSError as error:  # the drive vanishes at the last block, which some systems call an error
        trouble = f"cannot write to {drive} ({error.strerror})"
    deadline_s = time.monotonic() + RESTART_S
    while time.monotonic() < deadline_s:
        if new := sorted(set(link.attached_ports()) - others):
            time.sleep(_SETTLE_S)
            return new[0]
        time.sleep(0.1)
    trouble = trouble or "MicroPython was copied, but the board did not come back as a serial port"
    raise Failure(f"{trouble}; unplug it, plug it in and run 'sungkaan flash' again. {link.LAST_RESORT}")
