"""Plays on somebody's board without touching their game: its firmware runs on a folder of our own."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from sungkaan.board import Board
from sungkaan.rules import Setup
from sungkaan.saves import CALIBRATION
from sungkaan_tools.device.install import load_helpers, require_firmware
from sungkaan_tools.device.link import Link, connect
from sungkaan_tools.device.remote import Remote, patience_s, through
from sungkaan_tools.support.errors import BadInput, Failure

SCRATCH = "/sungkaan.replay"


@contextmanager
def borrowed(device: str | None, setup: Setup, files: Mapping[str, bytes]) -> Iterator[Remote]:
    """The board, playing with these saves and its own wiring. Afterwards it restarts on its own game."""
    with connect(device) as link:
        try:
            board = Board(**require_firmware(link))
            try:
                board.seating(setup)
            except ValueError as error:
                raise BadInput(f"the board's {error}") from None
            _fill_scratch(link, files)
            link.soft_reset()
            port = link.start(f"from sungkaan.app import main\nmain(False,{SCRATCH!r})")
            remote = Remote(through(port), patience_s(device))
            remote.board = board
            yield remote
        finally:
            with suppress(Failure):  # a lost board has been reported already, and plays again at power-on
                link.soft_reset()
                load_helpers(link)
                link.exec(f"remove({SCRATCH!r})")
                link.reset()


def _fill_scratch(link: Link, files: Mapping[str, bytes]) -> None:
    link.exec(f"remove({SCRATCH!r});make_folder({SCRATCH!r})")
    if link.eval(f"kind('/data/{CALIBRATION}')") == "file":
        files = {**files, CALIBRATION: link.get(f"/data/{CALIBRATION}")}
    for name, content in files.items():
        link.put(f"{SCRATCH}/{name}", content)
