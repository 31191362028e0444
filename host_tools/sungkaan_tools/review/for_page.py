"""A review as the page shows it. As a program, it reads a job in JSON and prints its progress and result."""

import json
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from sungkaan.rules import Position
from sungkaan_tools.games.notation import describe
from sungkaan_tools.games.records import parse_record
from sungkaan_tools.review import sentences
from sungkaan_tools.review.verdicts import Review, review
from sungkaan_tools.support.errors import Failure

_NICENESS = 10  # so that the board and the browser have the cores first


def shown(found: Review, names: Sequence[str]) -> dict[str, Any]:
    names = found.record.names or names
    return {
        "names": names,
        "result": sentences.result(found, names),
        "exactness": sentences.exactness(found),
        "plot_title": sentences.plot_title(found),
        "deciding_title": sentences.deciding_title(found),
        "deciding": [move.number for move in found.deciding()],
        "match": found.record.setup.match,
        "first_leads": found.first_leads,
        "moves": [
            asdict(move)
            | {"cost": sentences.loss(move), "judgement": sentences.judgement(move, names)}
            | _pits(found.positions[move.number - 1])
            for move in found.moves
        ],
    }


def _pits(position: Position) -> dict[str, Any]:
    state, players = describe(position), range(position.players)
    return {
        "counts": [[*state["houses"][player], state["stores"][player]] for player in players],
        "open_houses": [position.open_houses(player) for player in players],
        "hands": [position.hand(player) for player in players],
    }


def _say(**facts: object) -> None:
    print(json.dumps(facts), flush=True)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it ends its workers
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    job = json.load(sys.stdin)
    try:
        found = review(parse_record(job["record"]), progress=lambda share: _say(percent=int(100 * share)))
        _say(result=shown(found, job["names"]))
    except Failure as failure:  # a board may have a game that this computer's copy lacks
        _say(failure=f"This game cannot be reviewed here: {failure}.")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        main()
