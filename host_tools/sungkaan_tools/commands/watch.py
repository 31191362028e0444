"""`sungkaan watch`: follow a real board's game in a browser, without interrupting it."""

import argparse
import asyncio
import socket
import time
from contextlib import closing, suppress
from typing import Any

from sungkaan.usb.report import PROTOCOL
from sungkaan_sim.web.watched import Connection, Port, WatchedBoard
from sungkaan_tools.device import link
from sungkaan_tools.games import options
from sungkaan_tools.layout import Layout, load_layout
from sungkaan_tools.manual import guide
from sungkaan_tools.simulator import page
from sungkaan_tools.support.errors import BadInput, Failure

USUAL_PORT = 8750
PATIENCE_S = 2.0
EMULATED_PATIENCE_S = 60.0  # the emulated chip, behind a socket, is many times slower than a Pico

_FIRST_TRIES = 3


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", metavar="D", help="the Pico's serial port (default: the one attached)")
    options.add_layout(parser, default=None)
    page.add_options(parser, USUAL_PORT)


def run(args: argparse.Namespace) -> None:
    layout = load_layout(args.layout) if args.layout else None
    with page.listen(args.port, USUAL_PORT) as listener, closing(connect(args.device)) as connection:
        asyncio.run(_watch(connection, layout, listener, args))


def connect(device: str | None) -> Connection:
    """Without a device named, the board may come back on another port after it has been unplugged."""

    def open_port() -> Port:
        port = link.open_port(link.only_board(link.attached_ports()) if device is None else device)
        port.timeout, port.write_timeout = 0, 1
        return port  # type: ignore[no-any-return]

    def reopen() -> Port | None:
        with suppress(Failure, OSError):
            return open_port()
        return None

    emulated = device is not None and device.startswith("socket://")
    return Connection(open_port(), reopen, EMULATED_PATIENCE_S if emulated else PATIENCE_S)


async def _watch(
    connection: Connection, layout: Layout | None, listener: socket.socket, args: argparse.Namespace
) -> None:
    layout = _layout_of(await _meet(connection), layout)
    await page.serve(WatchedBoard(connection, layout.board(), guide.rules), layout, listener, args)


async def _meet(connection: Connection) -> dict[str, Any]:
    deadline_s = time.monotonic() + _FIRST_TRIES * connection.patience_s
    while "protocol" not in connection.follower.board:
        if time.monotonic() > deadline_s:
            raise Failure(
                "the board does not answer; unplug it and plug it in again, with no safe-mode jumper, or "
                "update it with 'sungkaan flash'"
            )
        await connection.step()
    return connection.follower.board


def _layout_of(board: dict[str, Any], named: Layout | None) -> Layout:
    if board["protocol"] != PROTOCOL:
        raise Failure(
            f"the board speaks protocol {board['protocol']} and this command {PROTOCOL}; run 'sungkaan flash'"
        )
    name = str(board["layout"])
    layout = named
    if layout is None and name.replace("-", "").isalnum():  # a board's word is never taken for a path
        with suppress(BadInput):
            layout = load_layout(name)
    if layout is None or (layout.name, len(layout.rings)) != (name, board["rings"]):
        raise BadInput(
            f"the board's layout is {name!r}, with {board['rings']} rings; name its file with --layout"
        )
    if layout.board().chain_id != board.get("chain", ""):
        raise BadInput(
            f"the board's LEDs are not laid out as in this layout {name!r}; name the file that was flashed "
            "with --layout"
        )
    return layout
