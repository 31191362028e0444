"""Serves the page on loopback, to this machine's own browser and to no other site's scripts."""

import asyncio
import html
import json
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from socket import socket as Socket
from typing import Any

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from sungkaan.rules import Setup
from sungkaan_sim.language import LANGUAGES, Language, preferred
from sungkaan_sim.web.live import LiveBoard
from sungkaan_sim.web.reviewing import Reviewer, Reviewing
from sungkaan_sim.web.watched import WatchedBoard

# The card's PDF, or a function of a game and a language that gives that or a sentence on why there is none.
Card = bytes | Callable[[Setup | None, str], bytes | str]

_STATIC = Path(__file__).parent / "static"
_FILES = {
    "/style.css": ("style.css", "text/css"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
    "/wood.js": ("cover.js", "text/javascript"),
    **{f"/{script.name}": (script.name, "text/javascript") for script in _STATIC.glob("*.js")},
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
}
_PICTURE_S = 1 / 30
_STILL_PICTURE_S = 1.0  # even one that has not changed is sent this often, so that a tab can tell we are here
_STALL_S = 2.0
_BACKLOG_S = 0.3  # ample to read all that tabs sent during a stall
_HEARTBEAT_S = 20.0
_USAGE = (
    'send {"pad": N, "down": true or false}, {"unplug": true}, {"jumper": true or false}, '
    '{"review": true or false} or {"play_on": N}'
)


@web.middleware
async def _refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    # The Host check stops a stranger's name that has been pointed at loopback.
    own_host = request.host.partition(":")[0].lower() in ("127.0.0.1", "localhost")
    if not own_host or request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise web.HTTPForbidden(text="The simulator answers its own page only.")
    return await handler(request)


def _language_of(request: web.Request) -> Language:
    return preferred([request.query.get("lang", ""), *request.headers.get("Accept-Language", "").split(",")])


class _Site:
    def __init__(
        self,
        live: LiveBoard | WatchedBoard,
        scene: dict[str, Any],
        card: Card,
        reviewer: Reviewer | None,
        visited: asyncio.Event,
    ) -> None:
        self._live = live
        self._scene: dict[str, Any] = scene | {
            "brightest": live.brightest_level,
            "real": isinstance(live, WatchedBoard),
            "touchable": live.takes_touches,
            "languages": LANGUAGES,
        }
        self._card = card
        self._reviewing = Reviewing(live, reviewer)
        self._visited = visited
        self._tabs: set[asyncio.Transport | None] = set()
        self._awake_s = self._deaf_until_s = 0.0

    async def hang_up(self, app: web.Application) -> None:
        """At once, since a frozen tab would never answer a polite goodbye."""
        for transport in filter(None, self._tabs):
            transport.abort()
        await self._reviewing.close()

    async def index(self, request: web.Request) -> web.Response:
        language = _language_of(request)
        labels = language.words["page"]["labels"] | {
            "lang": language.code,
            "notice": language.words["notice"],
        }
        template = (_STATIC / "index.html").read_text("utf-8")
        text = re.sub(r"\{([a-z-]+)\}", lambda blank: html.escape(labels[blank[1]]), template)
        return web.Response(text=text, content_type="text/html", headers=_HEADERS)

    async def file(self, request: web.Request) -> web.Response:
        name, kind = _FILES[request.path]
        return web.Response(body=(_STATIC / name).read_bytes(), content_type=kind, headers=_HEADERS)

    async def card(self, request: web.Request) -> web.Response:
        make, setup, language = self._card, self._live.narrator.setup, _language_of(request)
        card = await asyncio.to_thread(make, setup, language.code) if callable(make) else make
        if isinstance(card, str):
            raise web.HTTPNotImplemented(text=card)
        return web.Response(body=card, content_type="application/pdf", headers=_HEADERS)

    async def record(self, request: web.Request) -> web.Response:
        if (record := self._live.follower.record()) is None:
            raise web.HTTPNotFound(text="The game has no moves yet, or the board is still telling them.")
        return web.Response(text=record, headers=_HEADERS)

    async def reviewed(self, request: web.Request) -> web.Response:
        record = None
        with suppress(ValueError):
            record = self._reviewing.record(int(request.query["moves"]) if "moves" in request.query else None)
        if record is None:
            raise web.HTTPNotFound(text="No game with such a move has been reviewed.")
        return web.Response(text=record, headers=_HEADERS)

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=1024, heartbeat=_HEARTBEAT_S)
        await socket.prepare(request)
        self._visited.set()
        self._tabs.add(transport := request.transport)
        self._awake_s = time.monotonic()
        pictures = asyncio.create_task(self._send_pictures(socket, _language_of(request)))
        held: set[int] = set()
        try:
            with suppress(ConnectionError):
                await self._listen(socket, held)
        finally:
            self._tabs.discard(transport)
            pictures.cancel()
            for pad in list(held):
                self._obey({"pad": pad, "down": False}, held)
        return socket

    async def _listen(self, socket: web.WebSocketResponse, held: set[int]) -> None:
        async for message in socket:
            if message.type == WSMsgType.ERROR:  # an oversized message or a frozen tab has closed the socket
                return
            order = _parse(message.data) if message.type == WSMsgType.TEXT else None
            is_release = isinstance(order, dict) and order.get("down") is False
            self._notice_a_stall()
            if self._awake_s < self._deaf_until_s and not is_release:
                continue
            if not self._obey(order, held):
                await socket.send_json(
                    {"error": _USAGE if self._live.takes_touches else "touch the board itself"}
                )

    def _notice_a_stall(self) -> None:
        """What was tapped while this process stood still would otherwise all land at once."""
        now_s = time.monotonic()
        if now_s > self._awake_s + _STALL_S:
            self._deaf_until_s = now_s + _BACKLOG_S
        self._awake_s = now_s

    def _obey(self, message: object, held: set[int]) -> bool:
        match message:
            case {"review": True}:
                self._reviewing.begin()
            case {"review": False}:
                self._reviewing.cancel()
            case _ if not self._live.takes_touches:
                return False
            case {"play_on": int(moves)}:
                return self._reviewing.play_on(moves)
            case {"pad": int(pad), "down": bool(down)} if 0 <= pad < len(self._scene["pads"]):
                (held.add if down else held.discard)(pad)
                self._live.touch(pad, down)
            case {"unplug": True} if isinstance(self._live, LiveBoard):
                self._live.pull_the_plug()
            case {"jumper": bool(is_set)} if isinstance(self._live, LiveBoard):
                self._live.set_jumper(is_set)
            case _:
                return False
        return True

    async def _send_pictures(self, socket: web.WebSocketResponse, language: Language) -> None:
        sent, sent_moves, sent_s = None, b"", 0.0
        sent_review: dict[str, Any] = {}
        with suppress(ConnectionError):
            await socket.send_json({"scene": self._scene | {"labels": language.words["page"]["labels"]}})
            while True:
                self._notice_a_stall()
                picture, moves = self._live.picture(language), self._live.follower.moves
                if picture != sent or moves != sent_moves or self._awake_s > sent_s + _STILL_PICTURE_S:
                    await socket.send_json(picture | _change_of_moves(sent_moves, moves))
                    sent, sent_moves, sent_s = picture, moves, self._awake_s
                if (review := self._reviewing.state) is not sent_review and (review or sent_review):
                    await socket.send_json({"review": self._reviewing.told_in(language)})
                    sent_review = review
                await asyncio.sleep(_PICTURE_S)


def _change_of_moves(old: bytes, new: bytes) -> dict[str, Any]:
    if old == new:
        return {}
    differences = (index for index, (a, b) in enumerate(zip(old, new)) if a != b)
    kept = next(differences, min(len(old), len(new)))
    return {"moves": {"kept": kept, "added": list(new[kept:])}}


def _parse(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


@asynccontextmanager
async def serving(
    live: LiveBoard | WatchedBoard,
    scene: dict[str, Any],
    card: Card,
    port: int | Socket,
    visited: asyncio.Event | None = None,
    reviewer: Reviewer | None = None,
) -> AsyncIterator[str]:
    """Gives the page's address. `port` may be a socket that listens already. A tab sets `visited`."""
    site = _Site(live, scene, card, reviewer, visited or asyncio.Event())
    app = web.Application(middlewares=[_refuse_strangers])
    app.add_routes([web.get("/", site.index), *(web.get(path, site.file) for path in _FILES)])
    app.add_routes([web.get("/card.pdf", site.card), web.get("/record.txt", site.record)])
    app.add_routes([web.get("/reviewed.txt", site.reviewed), web.get("/socket", site.socket)])
    app.on_shutdown.append(site.hang_up)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        listener = (
            web.TCPSite(runner, "127.0.0.1", port) if isinstance(port, int) else web.SockSite(runner, port)
        )
        await listener.start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()
