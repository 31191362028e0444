"""What the page's review needs from the host's tools: a process to think in, and a save to play on from."""

import asyncio
import json
import sys
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sungkaan.drivers.files import Files
from sungkaan.game import Game
from sungkaan.saves import GAME
from sungkaan_sim.rig import Rig
from sungkaan_tools.games import loading
from sungkaan_tools.games.records import parse_record

_LONGEST_LINE = 1 << 28  # the result is one line, with a position for every move


class Reviewer:
    async def judge(self, record: str, seats: Sequence[int]) -> AsyncGenerator[dict[str, Any], None]:
        """A thread would share the interpreter with the board, and slow it."""
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "sungkaan_tools.review.for_page"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=_LONGEST_LINE,
            start_new_session=True,  # Ctrl-C is for the server, which then ends it
        )
        assert process.stdin and process.stdout
        try:
            process.stdin.write(json.dumps({"record": record, "seats": seats}).encode())
            process.stdin.close()
            async for line in process.stdout:
                yield json.loads(line)
            await process.wait()
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.communicate()

    def cut(self, record: str, moves: int) -> str:
        return _game(record, moves).record()

    def save(self, rig: Rig, record: str, moves: int, seats: Sequence[int]) -> None:
        """The game that it replaces waits behind undo. An earlier try from the same game gives way to it."""
        paths = (path for path in Path(rig.folder).iterdir() if loading.is_part_of_a_save(path.name))
        old = loading.saved_game(rig.board, {path.name: path.read_bytes() for path in paths})
        game, reviewed = _game(record, moves, seats), _game(record, None).record()
        if old and old.previous and old.previous.record() == reviewed and old.seed == old.previous.seed:
            old = old.previous
        loading.replace_game(game, old)
        if old and old.record() == reviewed:
            game.seed = old.seed  # so the computer answers as it did, and a try can be told from a new game
            game.previous, game.floor = old, game.length
        Files(rig.folder).write(GAME, loading.save_of(game))


def _game(text: str, moves: int | None, seats: Sequence[int] = ()) -> Game:
    record = parse_record(text)
    return loading.game_of(replace(record, moves=record.moves[:moves], seats=bytes(seats)))
