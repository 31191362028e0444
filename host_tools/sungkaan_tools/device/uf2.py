"""MicroPython images: the pinned releases, and reading and checking a UF2 file."""

import http.client
import re
import struct
import urllib.request
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from sungkaan_tools.device.cache import cache_path, store
from sungkaan_tools.support.errors import BadInput, Failure

DOWNLOADS = "https://micropython.org/resources/firmware"
RELEASE = "20260406-v1.28.0"


@dataclass(frozen=True)
class Model:
    build: str
    chip: str


MODELS = {
    "pico": Model("RPI_PICO", "RP2040"),
    "pico-w": Model("RPI_PICO_W", "RP2040"),
    "pico-2": Model("RPI_PICO2", "RP2350"),
    "pico-2-w": Model("RPI_PICO2_W", "RP2350"),
}

# The format is github.com/microsoft/uf2, and the family numbers are in the Pico SDK's boot/uf2.h.
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_NOT_FLASH = 0x1
_HAS_FAMILY = 0x2000
_FAMILIES = {0xE48BFF56: "RP2040", 0xE48BFF59: "RP2350", 0xE48BFF5A: "RP2350 in RISC-V mode"}
_FLASH_START = 0x10000000
_PAGE_BYTES = 256
_MOST_BYTES = 16 * 1024 * 1024
# The SDK's binary_info/structure.h: a block device (type 7) that MicroPython has tagged "MP", and then the
# address of its name, its own address and its size.
_BLOCK_DEVICE = re.compile(rb"\x07\0MP(.{3}\x10)(.{3}\x10)(.{4})", re.DOTALL)


def flash_content(image: bytes, chip: str) -> bytes:
    """What the image puts in flash. Raises ValueError unless it is a whole MicroPython for this chip."""
    if not image or len(image) > _MOST_BYTES or image[:4] != b"UF2\n":
        raise ValueError("is not a UF2 file")
    if len(image) % _BLOCK.size:
        raise ValueError("is cut short")
    flash = bytearray()
    numbers = set()
    totals = set()
    others = set()
    for start, second, flags, address, size, number, total, family, data, end in _BLOCK.iter_unpack(image):
        if (start, second, end) != _MAGIC or size > len(data):
            raise ValueError("is damaged")
        meant_for = _FAMILIES.get(family) if flags & _HAS_FAMILY else None
        if meant_for != chip:  # a boot ROM skips these, and RP2350 images begin with one
            others.add(meant_for)
            continue
        numbers.add(number)
        totals.add(total)
        if flags & _NOT_FLASH:
            continue
        offset = address - _FLASH_START
        if not 0 <= offset < _MOST_BYTES:
            raise ValueError("is not a program for flash memory")
        flash += b"\xff" * (offset - len(flash))
        flash[offset : offset + size] = data[:size]
    if not numbers:
        named = " and ".join(f"the {other}" for other in sorted(filter(None, others)))
        raise ValueError(f"is for {named or 'another chip'}, not for this {chip}")
    if totals != {len(numbers)} or max(numbers) >= len(numbers):
        raise ValueError("is cut short")
    if b"MicroPython" not in flash:
        raise ValueError("is not MicroPython")
    return bytes(flash)


def with_content(image: bytes, chip: str, flash: bytes) -> bytes:
    """An image that puts this in flash, with no gaps, which an RP2040's boot ROM can get wrong (erratum E14).

    The blocks that `image` has for no such chip still come first: an RP2350 needs one (erratum E10).
    """
    family = next(number for number, name in _FAMILIES.items() if name == chip)
    blocks = [_BLOCK.pack(*block) for block in _BLOCK.iter_unpack(image) if block[7] != family]
    starts = range(0, len(flash), _PAGE_BYTES)
    for number, start in enumerate(starts):
        head = (_HAS_FAMILY, _FLASH_START + start, _PAGE_BYTES, number, len(starts), family)
        blocks.append(_BLOCK.pack(*_MAGIC[:2], *head, flash[start : start + _PAGE_BYTES], _MAGIC[2]))
    return b"".join(blocks)


def chip_of(path: Path) -> str:
    """The chip that an image is for. `read_image` says what is wrong with one that is for neither."""
    with suppress(BadInput):
        read_image(path, "RP2350")
        return "RP2350"
    return "RP2040"


def filesystem_place(flash: bytes) -> slice:
    """Where this MicroPython says that it keeps its files. A Pico W has less room for them than a Pico."""
    for entry in _BLOCK_DEVICE.finditer(flash):
        name, start, size = (int.from_bytes(word, "little") for word in entry.groups())
        if flash.startswith(b"MicroPython\0", name - _FLASH_START):
            return slice(start - _FLASH_START, start - _FLASH_START + size)
    raise Failure("this MicroPython does not say where its filesystem lies")


def read_image(path: Path, chip: str) -> bytes:
    try:
        with path.open("rb") as file:
            image = file.read(_MOST_BYTES + 1)
        flash_content(image, chip)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise BadInput(f"{path} {error}") from None
    return image


def cached_release(model: str) -> Path:
    return cache_path(f"{MODELS[model].build}-{RELEASE}.uf2")


def release_image(model: str) -> bytes:
    """The pinned release, from the cache if a sound copy is there."""
    path = cached_release(model)
    try:
        return read_image(path, MODELS[model].chip)
    except BadInput:
        pass
    url = f"{DOWNLOADS}/{path.name}"
    advice = "fetch it yourself and name it with --uf2"
    try:
        image = _download(url)
        flash_content(image, MODELS[model].chip)
    except (OSError, http.client.HTTPException) as error:
        raise Failure(f"cannot download {url} ({getattr(error, 'reason', error)}); {advice}") from None
    except ValueError as error:
        raise Failure(f"the download of {url} {error}; {advice}") from None
    store(path, image)
    return image


def _download(url: str) -> bytes:
    image = bytearray()
    with (
        urllib.request.urlopen(url, timeout=30) as reply,
        tqdm(desc="Downloading", total=reply.length, unit="B", unit_scale=True, disable=None) as bar,
    ):
        while len(image) <= _MOST_BYTES and (piece := reply.read(65536)):
            image += piece
            bar.update(len(piece))
    return bytes(image)
