"""`sungkaan watch`: follow a real board's game in a browser, without interrupting it, or play on it."""

import argparse
import asyncio
import socket
import time
from contextlib import closing, suppress
from typing import Any

from sungkaan.usb.report import PROTOCOL
from sungkaan_sim.web.watched import Connection, Port, WatchedBoard
from sungkaan_tools.device import link, remote
from sungkaan_tools.games import options
from sungkaan_tools.layout import Layout, layout_of_board, load_layout
from sungkaan_tools.simulator import page
from sungkaan_tools.support.errors import Failure

USUAL_PORT = 8750


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", metavar="D", help="the Pico's serial port (default: the one attached)")
    parser.add_argument("--touch", action="store_true", help="play on it from the page; it needs no parts")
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

    return Connection(open_port(), reopen, remote.patience_s(device))


async def _watch(
    connection: Connection, layout: Layout | None, listener: socket.socket, args: argparse.Namespace
) -> None:
    about = await _meet(connection)
    layout = _layout_of(about, layout)
    if args.touch and not about.get("takes_touches"):
        raise Failure(remote.TOO_OLD)
    await page.serve(WatchedBoard(connection, layout.board(), args.touch), layout, listener, args)


async def _meet(connection: Connection) -> dict[str, Any]:
    deadline_s = time.monotonic() + remote.FIRST_TRIES * connection.patience_s
    while "protocol" not in connection.follower.board:
        if time.monotonic() > deadline_s:
            raise Failure(remote.SILENT)
        await connection.step()
    return connection.follower.board


def _layout_of(board: dict[str, Any], named: Layout | None) -> Layout:
    if board["protocol"] != PROTOCOL:
        raise Failure(
            f"the board speaks protocol {board['protocol']} and this command {PROTOCOL}; run 'sungkaan flash'"
        )
    return layout_of_board(board, named)
