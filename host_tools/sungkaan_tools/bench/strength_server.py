"""Answers requests for the engine's choice: in this process, or as a script on MicroPython, a line each."""

import json
import sys

from sungkaan.compat import TYPE_CHECKING
from sungkaan.engine import ADAPTIVE, Thinker, new_opinion
from sungkaan.rules import Position, Setup

if sys.implementation.name == "micropython":
    import strength_maxn  # type: ignore[import-not-found]
else:
    from sungkaan_tools.bench import strength_maxn

if TYPE_CHECKING:
    from typing import Any

_opinion = new_opinion()
_positions: "dict[str, Position]" = {}  # the last game's, so that the engine loads it only once


def _position(arguments: "list[Any]") -> Position:
    """The arguments are Setup's, in their order, with a list in the place of bytes."""
    key = json.dumps(arguments)
    if key not in _positions:
        _positions.clear()
        values: list[Any] = [bytes(value) if isinstance(value, list) else value for value in arguments]
        _positions[key] = Setup(*values).start()
    return _positions[key]


def answer(thinker: Thinker, request: "dict[str, Any]") -> "dict[str, Any]":
    position = _position(request["setup"])
    position.data[:] = bytes(request["data"])
    if request.get("trail"):
        position.recall(bytes(request["trail"]))
    moves_this_turn = request.get("moves_this_turn", 0)
    if request["level"] == ADAPTIVE and not request.get("remembers"):
        _opinion.forget()
    thinker.start(position, request["player"], request["level"], request["seed"], moves_this_turn, _opinion)
    thinker.budget = request["budget"] or thinker.budget
    thinker.style = request["style"] or thinker.style
    if request.get("tolerance") is not None:
        thinker.tolerance = request["tolerance"]
    if request["search"] == "max-n":
        thinker.advance = strength_maxn.advance
    while not thinker.think():
        pass
    return {"house": thinker.move, "score": thinker.score(), "exact": thinker.exact, "nodes": thinker.nodes}


def _serve() -> None:
    thinker = Thinker()
    while line := sys.stdin.readline():
        print(json.dumps(answer(thinker, json.loads(line))))


if __name__ == "__main__":
    _serve()
