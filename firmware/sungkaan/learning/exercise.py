"""A set position, and the moves that solve it."""

from sungkaan.rules import Setup


class Exercise:
    """`goal` is how many stones to bank in one turn, or 0 in a lesson, where only the lit house is sown."""

    def __init__(self, topic: str, setup: Setup, houses: list[int], goal: int = 0) -> None:
        self.topic = topic
        self.setup = setup
        self.houses = houses
        self.goal = goal


def with_pits(game: Setup, pits: bytes, together: bool = False) -> Setup:
    """The game's rules for a turn, with the learner to move from this position."""
    dropped = dict.fromkeys(("holes", "next", "rounds", "finish"))
    return game.replace(position=pits, first=0, together=together, match=False, **dropped)
