"""Where a benchmark runs: a Pico if one is attached, and otherwise the emulated chip."""

import argparse
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress

from sungkaan_tools.device import install
from sungkaan_tools.device.build import BOARD_TABLE, build
from sungkaan_tools.device.link import Link, attached_ports, visit
from sungkaan_tools.layout import load_layout
from sungkaan_tools.support.errors import BadInput, Failure

_SCRATCH = "/sungkaan.bench"


class Target:
    """A board with this firmware installed but stopped. Its clock is the one to measure by."""

    def __init__(self, link: Link, emulated: bool) -> None:
        self.emulated = emulated
        self.is_pico_w = link.is_pico_w()
        self._link = link
        machine, version, hertz = link.eval(
            "(lambda about: (about._machine, about.version[:3], __import__('machine').freq()))"
            "(__import__('sys').implementation)"
        )
        where = "emulated, in emulated time" if emulated else f"on {link.device}"
        self.description = (
            f"{machine} at {hertz // 1_000_000} MHz ({where}), MicroPython {'.'.join(map(str, version))}"
        )

    def exec(self, source: str) -> str:
        """Run Python text, for as long as it takes, and give what it prints."""
        return self._link.exec(source, silence_s=None)

    def put(self, name: str, data: bytes) -> None:
        """Add a file that `open` and `import` find by this name. It is removed afterwards."""
        self._link.put(f"{_SCRATCH}/{name}", data)

    def restart(self) -> None:
        """Start again with an empty heap. Files that were put stay."""
        self._link.soft_reset()
        self.exec(f"__import__('os').chdir({_SCRATCH!r})")


def add_options(parser: argparse.ArgumentParser) -> None:
    # No defaults, which would undo `bench --device D kernel` when the suite's own parser runs.
    group = parser.add_argument_group("where to run", argument_default=argparse.SUPPRESS)
    group.add_argument("--device", metavar="D", help="the Pico's serial port (default: the one attached)")
    group.add_argument(
        "--emulate", action="store_true", help="use the emulated chip even if a Pico is attached"
    )


@contextmanager
def open_target(args: argparse.Namespace) -> Iterator[Target]:
    device = getattr(args, "device", None)
    emulate = getattr(args, "emulate", False)
    if emulate and device is not None:
        raise BadInput("give --device or --emulate, not both")
    emulated = emulate or (device is None and not attached_ports())
    with ExitStack() as stack:
        if emulated:
            device = stack.enter_context(_emulated_port())
        link = stack.enter_context(visit(device))
        if not emulated:
            stack.callback(_remove_scratch, link)
            _require_this_firmware(link)
        link.exec(f"import os\nif {_SCRATCH[1:]!r} not in os.listdir('/'): os.mkdir({_SCRATCH!r})")
        target = Target(link, emulated)
        target.restart()
        yield target


def _emulated_port() -> AbstractContextManager[str]:
    # The emulator is an optional extra, which a real board does not need.
    from sungkaan_tools.chip import ChipBoard
    from sungkaan_tools.chip.images import flashed_image
    from sungkaan_tools.chip.port import serve

    layout = load_layout("oval")
    chip = ChipBoard(layout, flashed_image(layout)).chip
    chip.ground(layout.safe_mode_pin)
    return serve(chip)


def _require_this_firmware(link: Link) -> None:
    install.load_helpers(link)
    present = install.installed(link)
    wanted = install.digests(build("", link.is_pico_w()))
    if f"/{BOARD_TABLE}" in present:
        wanted[f"/{BOARD_TABLE}"] = present[f"/{BOARD_TABLE}"]  # any layout will do
    if present != wanted:
        raise Failure("the board does not hold this version of the firmware; run 'sungkaan flash' first")


def _remove_scratch(link: Link) -> None:
    with suppress(Failure):  # a lost board has been reported already
        link.soft_reset()
        install.load_helpers(link)
        link.exec(f"remove({_SCRATCH!r})")
