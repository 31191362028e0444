"""An attached Pico, or with no device an emulated one, for the chip tests that need no wires."""

import argparse
import time
from contextlib import contextmanager

from sungkaan.rules import Setup
from sungkaan_tools.bench.target import open_target
from sungkaan_tools.chip.emulator import Chip
from sungkaan_tools.chip.images import flashed_image, with_files
from sungkaan_tools.chip.port import serve
from sungkaan_tools.layout import load_layout
from sungkaan_tools.simulator.starting import starting_files

RESTART_S = 3  # each command restarts a board, whose port is then gone for a moment


@contextmanager
def at_its_repl(device):
    with open_target(argparse.Namespace(device=device, emulate=not device)) as target:
        yield target
    time.sleep(RESTART_S * bool(device))


class Ports:
    """Each `with` is the port for one command."""

    def __init__(self, device):
        self._device = device
        if not device:
            saves = {f"data/{name}": content for name, content in starting_files(Setup("oware")).items()}
            self._flash = with_files(flashed_image(load_layout("oval")), saves)

    @contextmanager
    def __call__(self):
        if self._device:
            yield self._device
            time.sleep(RESTART_S)
            return
        chip = Chip(self._flash)
        with serve(chip) as port:
            yield port
        self._flash = chip.flash()
