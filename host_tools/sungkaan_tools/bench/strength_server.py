"""Answers requests for the engine's choice: in this process, or as a script on MicroPython, a line each."""

import json
import sys

from sungkaan.compat import TYPE_CHECKING
from sungkaan.engine import Thinker, search
from sungkaan.rules import Setup

if sys.implementation.name == "micropython":
    import strength_maxn  # type: ignore[import-not-found]
else:
    from sungkaan_tools.bench import strength_maxn

if TYPE_CHECKING:
    from typing import Any

_SEARCHES = {"alpha-beta": search.advance, "max-n": strength_maxn.advance}


def answer(thinker: Thinker, request: "dict[str, Any]") -> "dict[str, Any]":
    position = Setup(*request["setup"]).start()
    position.data[:] = bytes(request["data"])
    thinker.start(position, request["player"], request["level"], request["seed"])
    thinker.budget = request["budget"] or thinker.budget
    thinker.style = request["style"] or thinker.style
    search.advance = _SEARCHES[request["search"]]
    try:
        while not thinker.think():
            pass
    finally:
        search.advance = _SEARCHES["alpha-beta"]
    return {"house": thinker.move, "score": thinker.score(), "exact": thinker.exact, "nodes": thinker.nodes}


def _serve() -> None:
    thinker = Thinker()
    while line := sys.stdin.readline():
        print(json.dumps(answer(thinker, json.loads(line))))


if __name__ == "__main__":
    _serve()
