"""Serves a board's page from a thread of the test's own process, so that the test can reach the board too."""

import asyncio
import threading

from sungkaan_sim.web.server import serving


class Stage:
    def __init__(self, board, scene, reviewer=None):
        self.board = board
        self._reviewer = reviewer
        ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(scene, ready)), daemon=True)
        self._thread.start()
        assert ready.wait(30)

    def do(self, action, *arguments):
        """Between two of the board's steps."""

        async def act():
            return action(*arguments)

        return asyncio.run_coroutine_threadsafe(act(), self._loop).result(60)

    def close(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._running.cancel)
            self._thread.join()

    async def _serve(self, scene, ready):
        self._loop = asyncio.get_running_loop()
        self._running = asyncio.create_task(self.board.run())
        async with serving(self.board, scene, b"", 0, reviewer=self._reviewer) as self.address:
            ready.set()
            await asyncio.wait([self._running])
