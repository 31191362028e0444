"""Tells each move in a sentence or two, from the events that the board reports."""

from collections import deque
from collections.abc import Sequence

from sungkaan.rules import position as p
from sungkaan_sim.web.follower import Facts
from sungkaan_sim.web.words import count, headline, name

_LINES_KEPT = 40

_SENTENCES = {
    p.SAKA: "{name} banks {stones} from {pit} (sáka).",
    p.HANTUK: "{name} captures {stones} from {pit}.",
    p.EAT: "{name} eats {stones} from {pit}.",
    p.AGAIN: "{name} ends in the {store}.",
    p.SKIP: "{name} has no move and is passed over.",
}


class Commentary:
    def __init__(self) -> None:
        self.lines: deque[tuple[int, str]] = deque(maxlen=_LINES_KEPT)  # each with a rising number
        self._last: Facts = {}  # the last state in which the stones lay still

    def hear(self, state: Facts) -> None:
        if "pits" not in state or state["moving"]:
            return
        last, self._last = self._last, state
        if last.get("screen") != state["screen"]:
            return
        self._say(_news(last, state))
        if any(key in state and key not in last for key in ("winners", "round_winners")):
            self._say(headline(state)[0] + ".")

    def expect_another_game(self) -> None:
        """A board counts its games afresh when it starts, so it cannot tell us itself."""
        self._last = self._last | {"games": None}

    def _say(self, text: str) -> None:
        if text:
            self.lines.append((self.lines[-1][0] + 1 if self.lines else 1, text))


def _news(last: Facts, state: Facts) -> str:
    if "lesson" in state:
        return _tell(last, state) if state["events"] != last["events"] else ""
    if state["games"] != last["games"]:
        title = state["game"]["title"]
        return f"{title} goes on after move {state['moves']}." if state["moves"] else f"A new game: {title}."
    if state["moves"] < last["moves"]:
        return f"Move {state['moves'] + 1} is taken back."
    if state["moves"] > last["moves"] and state.get("ending") != "stopped":
        return _tell(last, state)
    return ""


def _tell(last: Facts, state: Facts) -> str:
    events = state["events"]
    if len(events) == 1 and _holds_stones(state, events[0][1]):
        _, player, pit, stones = events[0]
        return f"{name(state, player)} lifts {stones} from {_pit(state, player, pit)}, and waits."
    sentences = []
    for player in dict.fromkeys(player for event, player, _, _ in events if event == p.LIFT):
        lifts = [(pit, stones) for event, who, pit, stones in events if (event, who) == (p.LIFT, player)]
        if not _holds_stones(last, player):  # or else the hand was already under way
            sentences.append(_sowing(state, player, lifts))
    for event, player, pit, stones in events:
        if event in _SENTENCES:
            parts = {"name": name(state, player), "pit": _pit(state, player, pit), "stones": stones}
            sentences.append(_SENTENCES[event].format(**parts, store=state["game"]["store"]))
    for player in range(len(state["seats"])):
        if swept := sum(stones for event, who, _, stones in events if (event, who) == (p.SWEEP, player)):
            sentences.append(f"{name(state, player)} banks the last {count(swept, 'stone')}.")
    return " ".join(sentences)


def _holds_stones(state: Facts, player: int) -> bool:
    return "hands" in state and state["hands"][player] > 0


def _sowing(state: Facts, player: int, lifts: Sequence[tuple[int, int]]) -> str:
    pit, stones = lifts[0]
    sowing = f"{name(state, player)} sows {stones} from {_pit(state, player, pit)}"
    if len(lifts) == 2:
        return f"{sowing}, and on from {_pit(state, player, lifts[1][0])}."
    return f"{sowing}, and on in a relay." if len(lifts) > 2 else f"{sowing}."


def _pit(state: Facts, player: int, pit: int) -> str:
    owner, house = divmod(pit, state["game"]["holes"] + 1)
    return f"house {house + 1}" if owner == player else f"{name(state, owner)}'s house {house + 1}"
