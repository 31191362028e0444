"""The moves that the computer is choosing among, in the order in which it prefers them."""

from array import array

from sungkaan.compat import TYPE_CHECKING, const

if TYPE_CHECKING:
    from sungkaan.rng import Random
    from sungkaan.rules import Position

_MOST = const(23)  # houses in a row that `Position.data` has room for


class Moves:
    """A list that never allocates. A move is a house's distance from home, as in the search."""

    def __init__(self) -> None:
        self.order = bytearray(_MOST)
        self.count = 0
        self.scores = array("H", range(_MOST + 1))  # by move, from searching them one at a time
        self._new_scores = array("H", range(_MOST + 1))
        self.guessed = self._newly_guessed = 0  # a bit for each move whose score rests on a guess

    def shuffle(self, position: "Position", player: int, random: "Random") -> None:
        """List the legal moves, in a seeded order."""
        self.count = 0
        for move in range(1, position.holes + 1):
            if position.can_lift(position.holes - move, player):
                place = random.below(self.count + 1)
                self.order[self.count] = self.order[place]
                self.order[place] = move
                self.count += 1

    def promote(self, move: int) -> None:
        """Put this move first, and leave the rest in their order."""
        carried = move
        for place in range(self.count):
            self.order[place], carried = carried, self.order[place]
            if carried == move:
                return

    def note_score(self, place: int, score: int, guessed: int) -> bool:
        """True if that was the last move. Only then do `scores` change, so all come from one depth."""
        self._new_scores[self.order[place]] = score
        self._newly_guessed = (self._newly_guessed if place else 0) | guessed << self.order[place]
        if place + 1 < self.count:
            return False
        self.guessed = self._newly_guessed
        self.scores, self._new_scores = self._new_scores, self.scores
        return True

    def nearest(self, aim: int, caution: int) -> int:
        """The first move whose score misses the aim by least, where falling short counts `caution` times."""
        nearest = least = 0
        for place in range(self.count):
            over = self.scores[self.order[place]] - aim
            miss = max(over, -over * caution)
            if not nearest or miss < least:
                nearest, least = self.order[place], miss
        return nearest

    def keep_the_best(self) -> None:
        """Drop each move whose score another beats."""
        best = kept = 0
        for place in range(self.count):
            move = self.order[place]
            if self.scores[move] > best:
                best, kept = self.scores[move], 0
            if self.scores[move] == best:
                self.order[kept] = move
                kept += 1
        self.count = kept
