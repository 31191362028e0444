"""Tells each move in a sentence or two, from the events that the board reports."""

from collections import deque
from collections.abc import Sequence

from sungkaan.rules import position as p
from sungkaan_sim.language import Language
from sungkaan_sim.web.follower import Facts
from sungkaan_sim.web.words import Words

_LINES_KEPT = 40
_KEYS = {p.SAKA: "saka", p.HANTUK: "hantuk", p.EAT: "eats", p.AGAIN: "again", p.SKIP: "skipped"}


class Commentary:
    """`news` says that the game was resumed or brought back, until its next move."""

    def __init__(self, language: Language) -> None:
        self.lines: deque[tuple[int, str]] = deque(maxlen=_LINES_KEPT)  # each with a rising number
        self.news = ""
        self._language = language
        self._last: dict[str, Facts] = {}  # for each screen, the last state in which the stones lay still

    def hear(self, state: Facts) -> None:
        if state.get("screen") == "starting":
            self.forget_the_game()
        if "pits" not in state or state["moving"]:
            return
        last, self._last[state["screen"]] = self._last.get(state["screen"], {}), state
        words = Words(state, self._language)
        if "lesson" in state:
            if last and state["events"] != last["events"]:
                self._add(self._tell(last, state, words))
        elif state["games"] != last.get("games"):
            self._hear_of_a_game(last, state)
            return
        elif state["moves"] < last["moves"]:
            self._add(self._say("undone", move=state["moves"] + 1))
        elif state["moves"] > last["moves"] and state.get("ending") != "stopped":
            self._add(self._tell(last, state, words))
        if state["moves"] != last.get("moves"):
            self.news = ""
        if any(key in state and key not in last for key in ("winners", "round_winners")):
            self._add(words.result() + ".")

    def forget_the_game(self) -> None:
        """A board counts its games afresh when it starts."""
        self._last = {}

    def _hear_of_a_game(self, last: Facts, state: Facts) -> None:
        blanks = {"game": state["game"]["title"], "move": state["moves"]}
        self.news = ""
        if not last or state["games"] < last["games"]:
            self.news = self._say("resumed", **blanks) if state["moves"] else ""
        elif last.get("can_bring_back") and not state.get("can_bring_back"):
            self.news = self._say("back", **blanks)
        else:
            self._add(self._say("new", **blanks))
        self._add(self.news)

    def _add(self, text: str) -> None:
        if text:
            self.lines.append((self.lines[-1][0] + 1 if self.lines else 1, text))

    def _say(self, key: str, **blanks: object) -> str:
        return self._language.say("commentary", key, **blanks)

    def _tell(self, last: Facts, state: Facts, words: Words) -> str:
        def sentence(key: str, player: int, pits: Sequence[int], stones: int) -> str:
            first, *others = (words.house(pit, player) for pit in pits)
            blanks = {"name": words.names[player], "pit": first, "next": others[0] if others else ""}
            return self._say(key, **blanks, stones=stones, store=words.store)

        events, sentences = state["events"], []
        if len(events) == 1 and _holds_stones(state, events[0][1]):
            _, player, pit, stones = events[0]
            return sentence("waits", player, [pit], stones)
        for player in dict.fromkeys(player for event, player, _, _ in events if event == p.LIFT):
            lifts = [(pit, stones) for event, who, pit, stones in events if (event, who) == (p.LIFT, player)]
            if not _holds_stones(last, player):  # or else the hand was already under way
                key = {1: "sows", 2: "sows-on"}.get(len(lifts), "relays")
                sentences.append(sentence(key, player, [pit for pit, _ in lifts], lifts[0][1]))
        for event, player, pit, stones in events:
            if event in _KEYS:
                sentences.append(sentence(_KEYS[event], player, [pit], stones))
        for player, name in enumerate(words.names):
            if swept := sum(stones for event, who, _, stones in events if (event, who) == (p.SWEEP, player)):
                sentences.append(self._say("sweeps", name=name, count=swept))
        return " ".join(sentences)


def _holds_stones(state: Facts, player: int) -> bool:
    return "hands" in state and state["hands"][player] > 0
