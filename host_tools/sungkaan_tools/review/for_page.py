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
from sungkaan_sim.language import LANGUAGES, Language, language_for
from sungkaan_sim.web.words import store_word
from sungkaan_tools.games.notation import describe
from sungkaan_tools.games.records import parse_record
from sungkaan_tools.review.sentences import Sentences
from sungkaan_tools.review.verdicts import Review, review
from sungkaan_tools.support.errors import Failure

_NICENESS = 10  # so that the board and the browser have the cores first


def shown(found: Review, seats: Sequence[int], language: Language) -> dict[str, Any]:
    sentences = Sentences(found, language, seats)
    return {
        "names": sentences.names,
        "store": store_word(found.record.setup.variant.store_name, language),
        "result": sentences.result(),
        "exactness": sentences.exactness(),
        "plot_title": sentences.plot_title(),
        "deciding_title": sentences.deciding_title(),
        "deciding": [move.number for move in found.deciding()],
        "match": found.record.setup.match,
        "first_leads": found.first_leads,
        "moves": [
            asdict(move)
            | {"cost": sentences.loss(move), "judgement": sentences.judgement(move)}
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
        _say(result={code: shown(found, job["seats"], language_for(code)) for code in LANGUAGES})
    except Failure as failure:  # a board may have a game that this computer's copy lacks
        _say(failure="cannot-review", cause=str(failure))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        main()
