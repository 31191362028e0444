"""What `sim` and `watch` share: the page's options, its scene, and serving it until Ctrl-C."""

import argparse
import asyncio
import re
import shlex
import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from functools import partial
from typing import Any

from sungkaan.rules import Setup
from sungkaan.screens.menu_items import menu_pads
from sungkaan_sim.language import LANGUAGES, language_for
from sungkaan_sim.light import CURVES, Curve, curve_of
from sungkaan_sim.web.live import LiveBoard
from sungkaan_sim.web.server import serving
from sungkaan_sim.web.watched import WatchedBoard
from sungkaan_tools.layout import Layout, Pad, places
from sungkaan_tools.manual import guide
from sungkaan_tools.simulator.reviewer import Reviewer
from sungkaan_tools.support.errors import BadInput, Failure

_PORTS_TRIED = 10
_OPEN_TAB_S = 1.2  # a tab that was left open finds us within this


def add_options(parser: argparse.ArgumentParser, usual_port: int) -> None:
    port_help = f"default: {usual_port} or the next free one; 0 is any"
    parser.set_defaults(usual_port=usual_port)
    parser.add_argument("--port", type=int, metavar="P", help=port_help)
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--leds", choices=sorted(CURVES), help="the LEDs' curve (default: the layout's)")


def listen(port: int | None, usual_port: int) -> socket.socket:
    """With no port named, the same one as last time if it is free, so that an open tab finds us again."""
    if port is None:
        for usual in range(usual_port, usual_port + _PORTS_TRIED):
            with suppress(OSError):
                return socket.create_server(("127.0.0.1", usual))
    elif not 0 <= port <= 65535:
        raise BadInput("--port must be from 0 to 65535")
    try:
        return socket.create_server(("127.0.0.1", port or 0))
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise Failure(f"cannot serve on port {port}: {reason}; try another --port") from None


def chosen_curve(layout: Layout, args: argparse.Namespace) -> Curve:
    board = layout.board()
    return CURVES[args.leds].with_white(board.white) if args.leds else curve_of(board)


def scene(layout: Layout, curve: Curve | None = None) -> dict[str, Any]:
    """All that the page needs to draw the board, and the words that do not depend on its state."""
    items, curve = menu_pads(layout.board()), curve or curve_of(layout.board())
    return {
        "name": layout.name,
        "width": layout.width_mm,
        "height": layout.height_mm,
        "corner": layout.corner_mm,
        "ring": layout.diameter_mm(layout.rings[0]),
        "panel": layout.panel and layout.panel.size_mm,
        "spacing": places.spacing_mm(layout),
        "unused": places.unused_mm(layout),
        "pad": layout.pad_mm,
        "budget_ma": layout.budget_ma,
        "curve": [curve[byte] for byte in range(256)],
        "gains": curve.gains,
        "sensors": [sensor.name for sensor in layout.sensors],
        "pads": [
            {"name": pad.name, "role": pad.role, "x": pad.x_mm, "y": pad.y_mm, "item": items.get(index)}
            | (_pit(layout, pad) if pad.has_ring else {})
            for index, pad in enumerate(layout.pads)
        ],
        "titles": guide.TITLES,
        "rules": guide.RULES,
        "coins": [["amber", 1], ["white", 5], ["blue", 10], ["violet", 50]],
        "signs": guide.SIGNS,
        "menu": [[item, text] for item, text in guide.menu(layout.board()).items()],
        "menus": {code: _menu(layout, code) for code in LANGUAGES},
        "words": {
            "together": guide.TOGETHER,
            "match": guide.MATCH,
            "winning": guide.WINNING,
            "moving": guide.MOVING,
            "seats": guide.SEATS,
        },
    }


def _menu(layout: Layout, language: str) -> dict[str, Any]:
    words = language_for(language).words
    return {"items": list(guide.menu(layout.board(), words).items()), "seats": guide.seats(words)}


def _pit(layout: Layout, ring: Pad) -> dict[str, Any]:
    pit: dict[str, Any] = {"dots": places.dots_mm(layout, ring), "mark": places.zero_mark_mm(layout, ring)}
    if layout.panel and ring.block:
        pit["block"] = layout.panel.frame_mm(ring.block)
    return pit


async def serve(
    board: LiveBoard | WatchedBoard, layout: Layout, listener: socket.socket, args: argparse.Namespace
) -> None:
    """Returns at Ctrl-C or SIGTERM, between two of the board's steps."""
    running = asyncio.create_task(board.run())
    with suppress(NotImplementedError, RuntimeError):  # on Windows, and off the main thread
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(stop, running.cancel)
    visited = asyncio.Event()
    drawn = scene(layout, chosen_curve(layout, args))
    drawn["command"] = _command_again(args, listener.getsockname()[1])
    drawn["is_unkept"] = isinstance(board, LiveBoard) and args.saves is None
    async with serving(board, drawn, partial(_card, layout), listener, visited, Reviewer()) as address:
        print(f"Sungkaan is at {address} (Ctrl-C stops it)", flush=True)
        if not args.no_browser:
            asyncio.get_running_loop().call_later(_OPEN_TAB_S, _open_tab, address, visited)
        with suppress(asyncio.CancelledError):
            await running


def _command_again(args: argparse.Namespace, port: int) -> str:
    """As it was typed, but on this port, where the page will look for it."""
    command = re.sub(r" --port[ =]\d+", "", shlex.join(["sungkaan", *args.argv]))
    return command if port == args.usual_port else f"{command} --port {port}"


def _card(layout: Layout, setup: Setup | None, language: str) -> bytes | str:
    try:
        from sungkaan_tools.manual.card import card_pdf  # its libraries do not install on every computer

        return card_pdf(layout, setups=[setup] if setup else None, language=language)
    except ModuleNotFoundError as error:
        return f"The card needs {error.name}: start with 'uv run --extra card sungkaan ...'"
    except Failure as failure:
        return str(failure)


def _open_tab(address: str, visited: asyncio.Event) -> None:
    if not visited.is_set():  # in a thread, since a text browser would block
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
