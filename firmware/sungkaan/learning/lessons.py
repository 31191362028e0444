"""Small positions that each show one rule.

They name no game. Each is tried on the rules in force, and is taught only if it shows its rule and no other.
So a family without saka is not taught it, and a new game gets whichever lessons suit it.
"""

from sungkaan.compat import const
from sungkaan.learning.exercise import Exercise, with_pits
from sungkaan.rules import Setup
from sungkaan.rules import position as p

RIVAL_HOUSE = const(2)  # that the other player lifts, where both start at once

# The topic; the learner's last houses and store; the next player's first houses and store; and the houses to
# sow, counted back from the learner's last. The rows are anchored at that corner, so they suit any length.
# >2 stands for as many stones as go right round to the learner's house 2.
_EATS_A_ROW = const("eating    | 2 0 3 0   | 1 3 5 0     | 1")
LESSONS = (
    "sowing    | 0 4 0 0   | 0 0 4 0     | 2",
    "again     | 1 2 1 0   | 0 0 4 0     | 2 1",
    "relay     | 1 3 0 0   | 0 2 0 0 0 0 | 3",
    "hantuk    | 2 0 0 1 0 | 0 5 0 2 0   | 4",
    "lap       | 1 0 >1 0  | 0 0 4 0     | 1",
    "saka      | 2 0 6 0   | 0 0 4 0     | 3",
    "saka      | 1 1 3 0   | 2 0 4 0     | 2",  # the relay's count, so that only the house differs
    "together  | 0 4 0 0   | 0 0 6 0     | 2",
    "eating    | 1 0 2 0   | 1 2 4 0     | 1",
    _EATS_A_ROW,
    "eating    | 1 0 3 0   | 7 1 4 0     | 1",
    "spared    | 0 0 >1 0  | 1 3 5 0     | 1",
    "spared    | 0 >2 0 0  | 1 3 5 0     | 2",
    "eating    | 0 0 >3 0  | 1 3 5 0     | 1",
    "counting  | 1 0 2 12  | 0 1 4 12    | 1",
    "counting  | 1 0 2 14  | 0 1 4 12    | 1",
    # Games end in different ways, so of each of these only the first that works is taught.
    "losing    | 0 0 1 3   | 0 0 0 9     | 1",
    "losing    | 0 0 1 3   | 1 0 0 8     | 1",
    "losing    | 0 0 1 5   | 1 0 0 6     | 1",
    "winning   | 0 0 1 12  | 0 0 0 7     | 1",
    "winning   | 0 0 1 12  | 1 0 0 7     | 1",
    "winning   | 0 0 1 12  | 1 0 2 9     | 1",
)

_WINNERS = {"losing": 1, "winning": 0}
# What must happen besides the drops, and the lift that begins each move. Other topics need nothing more.
_EVENTS = {
    "again": p.AGAIN,
    "relay": p.LIFT,
    "hantuk": p.HANTUK,
    "lap": p.HANTUK,
    "saka": p.SAKA,
    "eating": p.EAT,
}


def topic_of(lesson: str) -> str:
    return lesson.split()[0]


def may_follow(lesson: str, taught: list[str]) -> bool:
    """Whether it has anything to add to these."""
    topic = topic_of(lesson)
    if topic == "spared":
        return _EATS_A_ROW in taught
    return topic not in _WINNERS or topic not in map(topic_of, taught)


def exercise_for(lesson: str, game: Setup) -> Exercise | None:
    """The lesson on this game's board and under its rules, or None if it cannot be set out there."""
    (topic,), own, theirs, moves = [column.split() for column in lesson.split("|")]
    row = game.holes + 1
    if max(len(own), len(theirs)) > row:
        return None
    houses = [game.holes - int(back) for back in moves]
    pits = bytearray(game.players * row)
    pits[2 * row - 1] = int(theirs.pop())
    for pit, word in enumerate(own + theirs, row - len(own)):
        pits[pit] = _lap(pit, int(word[1:]) - 1, game) if word[0] == ">" else int(word)
    if topic == "eating" and game.players > 2:  # or the turn would come back, as if eating earned it
        pits[2 * row] = 2
    try:
        return Exercise(topic, with_pits(game, bytes(pits), topic == "together"), houses)
    except ValueError:  # in this game it is over already, or nobody opens together
        return None


def _lap(start: int, end: int, game: Setup) -> int:
    """How many stones go from one of the learner's houses to another, by way of all the other rows."""
    position, pit, stones = game.variant(game), start, 0
    while (pit != end or stones <= game.holes) and stones < p.MOST_STONES:  # a new game may never get there
        pit, stones = position.next_pit(pit, 0), stones + 1
    return stones


def shows_its_rule(exercise: Exercise) -> bool:
    position, topic = exercise.setup.start(), exercise.topic
    banked = position.banked(0)
    if topic == "together":
        position.lift(RIVAL_HOUSE, 1)
    events = set()
    for house in exercise.houses:
        if not position.is_legal(house, 0):
            return False
        position.listener = None
        position.lift(house, 0)
        position.listener = lambda event, player, pit, stones: events.add(event)
        while position.is_moving():
            position.step()
    if topic in _WINNERS:
        return position.winners() == [_WINNERS[topic]]
    if position.is_over():
        return False
    if topic == "counting":  # small coins become a larger one
        return position.banked(0) > banked
    return events - {p.SKIP} == {p.DROP, _EVENTS.get(topic, p.DROP)}
