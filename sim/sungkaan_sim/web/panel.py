"""All that the page says, made from the board's report."""

from typing import Any

from sungkaan.board import Board
from sungkaan.model.settings import PERSON
from sungkaan.rules import GAMES, Setup
from sungkaan_sim.language import ENGLISH, LANGUAGES, Language, language_for
from sungkaan_sim.language.rules import rules_in_force, signs
from sungkaan_sim.rig import Rig
from sungkaan_sim.web.commentary import Commentary
from sungkaan_sim.web.follower import Facts, Follower
from sungkaan_sim.web.words import Words, setup_in
from sungkaan_sim.wiring import ring_colours

_REFUSAL_S = 4.0  # its cross is gone before its reason could be read


class Narrator:
    """Turns what a follower hears into the page's panel.

    `setup` is the game in play, or the one that the menu shows. Lessons only borrow its rules.
    """

    def __init__(self, follower: Follower) -> None:
        self.setup: Setup | None = None
        self._follower = follower
        self._commentaries = {code: Commentary(language_for(code)) for code in LANGUAGES}
        self._heard: tuple[object, ...] = ()
        self._state: Facts = {}
        self._refused_s = 0.0
        self._panels: dict[str, Facts] = {}

    def listen(self, now_s: float) -> None:
        follower, state = self._follower, self._follower.state
        if "refusal" in state:
            self._refused_s = now_s
        is_refusal_fresh = now_s < self._refused_s + _REFUSAL_S
        heard = state, follower.has_record(), follower.crash_log, is_refusal_fresh
        if heard == self._heard:
            return
        self._heard, self._panels = heard, {}
        for commentary in self._commentaries.values():
            commentary.hear(state)
        if "game" in state and (self.setup is None or "lesson" not in state):
            self.setup = setup_in(state)
        without_its_cross = {key: fact for key, fact in self._state.items() if key != "refusal"}
        if not (is_refusal_fresh and state == without_its_cross):
            self._state = state

    def forget_the_game(self) -> None:
        for commentary in self._commentaries.values():
            commentary.forget_the_game()

    def panel(self, language: Language) -> Facts:
        if language.code not in self._panels:
            self._panels[language.code] = self.panel_for(self._state, language)
        return self._panels[language.code]

    def panel_for(self, state: Facts, language: Language) -> Facts:
        commentary, has_record = self._commentaries[language.code], self._follower.has_record()
        return describe(state, language, self.setup, commentary.news) | {
            "commentary": list(commentary.lines),
            "has_record": has_record,
            "can_review": has_record and state.get("screen") == "play" and "winners" in state,
            "crash_log": self._follower.crash_log,
        }


class Panel:
    """A rig's panel at this instant, from its report but without the serial port."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig

    def read(self, language: Language = ENGLISH) -> dict[str, Any]:
        """While a cross shows, its reason is the advice."""
        state = {key: value for key, value in self._rig.app.describe().items() if value is not None}
        panel = describe(state, language, setup_in(state))
        return panel | {"advice": panel["refusal"] or panel["advice"]}


def led_colours(board: Board, frame: bytes) -> str:
    """Red, green and blue in hex for each LED, ring by ring, clockwise from the zero mark."""
    colours = (colour for ring in range(board.rings) for colour in ring_colours(board, frame, ring))
    return b"".join(map(bytes, colours)).hex()


def describe(state: Facts, language: Language, setup: Setup | None, news: str = "") -> Facts:
    """Players count from 1 in `choosing` and `winners`."""
    state = {"screen": "silent"} | state
    words = Words(state, language, news)
    status, advice = words.headline()
    panel = {
        "screen": "asleep" if state.get("asleep") and state["screen"] == "play" else state["screen"],
        "status": status,
        "advice": advice,
        "refusal": words.refusal(state["refusal"]) if "refusal" in state else "",
        "faults": words.faults(),
        "crashed": bool(state.get("crashes")),
        "notes": words.notes(),
        "missing_sensors": state.get("missing_sensors", 0),
        "asked": state.get("wizard", {}).get("asked"),
    }
    if "game" in state:
        panel |= _game(state, words) | _rules(setup, language) | _pits(state)
    if "menu" in state:
        panel["menu"] = {item: words.menu_value(item) for item in state["menu"]}
    return panel


def _game(state: Facts, words: Words) -> Facts:
    game, options = state["game"], state["game"]["setup"]
    return {
        "game": options.get("game", GAMES[0]),
        "title": game["title"],
        "shape": game["shape"],
        "store": words.store,
        "together": bool(options.get("together")),
        "match": bool(options.get("match")),
        "seats": state["seats"],
        "names": words.names,
    }


def _rules(setup: Setup | None, language: Language) -> Facts:
    words = language.words
    return {
        "rules": rules_in_force(setup, words) if setup else [],
        "signs": list(signs([setup] if setup else [], words).values()),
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
