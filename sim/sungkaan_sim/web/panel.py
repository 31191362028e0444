"""All that the page says, made from the board's report."""

import inspect
from collections.abc import Callable
from typing import Any

from sungkaan.board import Board
from sungkaan.model.settings import PERSON
from sungkaan.rules import GAMES, Setup
from sungkaan_sim.rig import Rig
from sungkaan_sim.web import words
from sungkaan_sim.web.commentary import Commentary
from sungkaan_sim.web.follower import Facts, Follower
from sungkaan_sim.wiring import ring_colours

RulesText = Callable[[Setup], list[str]]


class Narrator:
    """Turns what a follower hears into the page's panel."""

    def __init__(self, follower: Follower, rules_text: RulesText | None) -> None:
        self._follower = follower
        self._rules_text = rules_text
        self._commentary = Commentary()
        self._heard: tuple[object, ...] = ()
        self._state: Facts = {}
        self._panel: Facts | None = None

    def listen(self) -> None:
        follower = self._follower
        heard = follower.state, follower.has_record(), follower.crash_log
        if heard != self._heard:
            self._heard, self._panel = heard, None
            self._commentary.hear(follower.state)
            # A cross is gone before its reason can be read, so that stays until something else happens.
            if follower.state != {key: value for key, value in self._state.items() if key != "refusal"}:
                self._state = follower.state

    def expect_another_game(self) -> None:
        self._commentary.expect_another_game()

    def panel(self) -> Facts:
        if self._panel is None:
            self._panel = self.panel_for(self._state)
        return self._panel

    def panel_for(self, state: Facts) -> Facts:
        return describe(state, self._rules_text) | {
            "commentary": list(self._commentary.lines),
            "has_record": self._follower.has_record(),
            "can_review": self._follower.has_record()
            and state.get("screen") == "play"
            and "winners" in state,
            "crash_log": self._follower.crash_log,
        }


class Panel:
    """A rig's panel at this instant, from its report but without the serial port."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig

    def read(self) -> dict[str, Any]:
        state = self._rig.app.describe()
        return describe({key: value for key, value in state.items() if value is not None})


def led_colours(board: Board, frame: bytes) -> str:
    """Red, green and blue in hex for each LED, ring by ring, clockwise from the zero mark."""
    colours = (colour for ring in range(board.rings) for colour in ring_colours(board, frame, ring))
    return b"".join(map(bytes, colours)).hex()


def describe(state: Facts, rules_text: RulesText | None = None) -> Facts:
    """Players count from 1 in `choosing` and `winners`."""
    state = {"screen": "silent"} | state
    status, advice = words.headline(state)
    panel = {
        "screen": "asleep" if state.get("asleep") and state["screen"] == "play" else state["screen"],
        "status": status,
        "advice": advice,
        "faults": words.faults(state),
        "crashed": bool(state.get("crashes")),
        "notes": words.notes(state),
        "missing_sensors": state.get("missing_sensors", 0),
        "asked": state.get("wizard", {}).get("asked"),
    }
    if "game" in state:
        panel |= _game(state, rules_text or _docstring) | _pits(state)
    if "menu" in state:
        panel["menu"] = {item: words.menu_value(item, state) for item in state["menu"]}
    return panel


def _game(state: Facts, rules_text: RulesText) -> Facts:
    game = state["game"]
    options = dict(game["setup"])
    if "position" in options:
        options["position"] = bytes(options["position"])
    # A board may have been flashed with a game that this computer's copy lacks.
    setup = Setup(**options) if options.get("game", GAMES[0]) in GAMES else None
    return {
        "game": options.get("game", GAMES[0]),
        "title": game["title"],
        "shape": game["shape"],
        "store": game["store"],
        "together": bool(options.get("together")),
        "match": bool(options.get("match")),
        "rules": rules_text(setup) if setup else [],
        "seats": state["seats"],
        "names": [words.name(state, player) for player in range(len(state["seats"]))],
    }


def _pits(state: Facts) -> Facts:
    game, players = state["game"], range(len(state["seats"]))
    row = game["holes"] + 1
    pits = state.get("pits", [0] * len(game["rings"]))
    choosing = state.get("choosing", [])
    people = [player for player in choosing if state["seats"][player] == PERSON]
    return {
        "rings": [game["rings"][player * row : (player + 1) * row] for player in players],
        "counts": [pits[player * row : (player + 1) * row] for player in players],
        "open_houses": state.get("open_houses", [game["holes"]] * len(players)),
        "chosen": state.get("chosen", []),
        "hinted": state.get("hinted", []),
        "moving": state.get("moving", False),
        "choosing": [player + 1 for player in choosing],
        "winners": [player + 1 for player in state.get("winners", [])],
        # Whose houses the number keys tap: the first's, or with Shift the last's.
        "keys": people or choosing or [0],
    }


def _docstring(setup: Setup) -> list[str]:
    return [" ".join(part.split()) for part in (inspect.getdoc(setup.variant) or "").split("\n\n")]
