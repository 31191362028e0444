"""Serves the page on loopback, to this machine's own browser and to no other site's scripts."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from sungkaan_sim.web.live import LiveBoard

_STATIC = Path(__file__).parent / "static"
_FILES = {
    "/": ("index.html", "text/html"),
    "/style.css": ("style.css", "text/css"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
    **{f"/{script.name}": (script.name, "text/javascript") for script in _STATIC.glob("*.js")},
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
}
_PICTURE_S = 1 / 30


@web.middleware
async def _refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    # The Host check stops a stranger's name that has been pointed at loopback.
    own_host = request.host.partition(":")[0].lower() in ("127.0.0.1", "localhost")
    if not own_host or request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise web.HTTPForbidden(text="The simulator answers its own page only.")
    return await handler(request)


class _Site:
    def __init__(self, live: LiveBoard, scene: dict[str, Any], card: bytes) -> None:
        self._live = live
        self._scene: dict[str, Any] = scene | {"brightest": live.brightest_level}
        self._card = card

    async def file(self, request: web.Request) -> web.Response:
        name, kind = _FILES[request.path]
        return web.Response(body=(_STATIC / name).read_bytes(), content_type=kind, headers=_HEADERS)

    async def card(self, request: web.Request) -> web.Response:
        return web.Response(body=self._card, content_type="application/pdf")

    async def socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=1024, heartbeat=20)
        await socket.prepare(request)
        await socket.send_json({"scene": self._scene})
        pictures = asyncio.create_task(self._send_pictures(socket))
        held: set[int] = set()
        try:
            async for message in socket:
                if message.type != WSMsgType.TEXT or not self._obey(message.data, held):
                    await socket.send_json(
                        {"error": 'send {"pad": N, "down": true or false} or {"unplug": true}'}
                    )
        finally:
            pictures.cancel()
            for pad in held:
                self._live.touch(pad, False)
        return socket

    def _obey(self, text: str, held: set[int]) -> bool:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            return False
        match message:
            case {"pad": int(pad), "down": bool(down)} if 0 <= pad < len(self._scene["pads"]):
                (held.add if down else held.discard)(pad)
                self._live.touch(pad, down)
            case {"unplug": True}:
                self._live.pull_the_plug()
            case _:
                return False
        return True

    async def _send_pictures(self, socket: web.WebSocketResponse) -> None:
        sent = None
        with suppress(ConnectionError):
            while True:
                if (picture := self._live.picture()) != sent:
                    await socket.send_json(sent := picture)
                await asyncio.sleep(_PICTURE_S)


@asynccontextmanager
async def serving(live: LiveBoard, scene: dict[str, Any], card: bytes, port: int) -> AsyncIterator[str]:
    """Gives the page's address."""
    site = _Site(live, scene, card)
    app = web.Application(middlewares=[_refuse_strangers])
    app.add_routes([web.get(path, site.file) for path in _FILES])
    app.add_routes([web.get("/card.pdf", site.card), web.get("/socket", site.socket)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()
