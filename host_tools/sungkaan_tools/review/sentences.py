"""What a review says, in the terminal and on the page alike."""

from collections.abc import Sequence
from functools import partial

from sungkaan_sim.language import ENGLISH, Language
from sungkaan_sim.web.words import listed, seat_names
from sungkaan_tools.games.notation import describe
from sungkaan_tools.review.verdicts import Review, Verdict


class Sentences:
    """Players whom the record does not name are named after their `seats`, which by default are people's."""

    def __init__(self, review: Review, language: Language = ENGLISH, seats: Sequence[int] = ()) -> None:
        self._review, self._setup, self._language = review, review.record.setup, language
        self._say = partial(language.say, "review")
        self.names = review.record.names or seat_names(seats or bytes(self._setup.players), language)

    def result(self) -> str:
        end = self._review.positions[-1]
        score = "-".join(map(str, describe(end)["stores"]))
        if not end.is_over():
            return self._say("unfinished", score=score)
        names = [self.names[player] for player in end.winners()]
        how = self._say("by-agreement") if end.ending() == "stopped" else ""
        return self._say("won", names=listed(names, self._language), count=len(names), score=score, how=how)

    def loss(self, move: Verdict) -> str:
        """For a list, in which ~ marks an estimate."""
        return self._say("forced") if move.forced else f"{'' if move.exact else '~'}{move.loss:g}"

    def judgement(self, move: Verdict) -> str:
        say = partial(self._say, name=self.names[move.player - 1], house=move.move)
        surely = "exactly" if move.exact else "about"
        if move.forced:
            return say("only-move")
        if not move.loss:
            return say(f"best-{surely}")
        before, after = map(say, move.outlooks())
        turn = say(f"turned-{surely}", before=before, after=after) if move.changes_result() else ""
        return say("lost", cost=say(surely, count=move.loss), turn=turn, best=move.best)

    def deciding_title(self) -> str:
        deciding = self._review.deciding()
        if not deciding:
            return self._say("no-mistake")
        if not deciding[0].changes_result():
            return self._say("costliest")
        if self._setup.match:
            return self._say("decided-round")
        return self._say("decided" if self._review.positions[-1].is_over() else "turned")

    def plot_title(self) -> str:
        if self._setup.players > 2:
            return self._say("lead-in-stores")
        return self._say("lead-in-round" if self._setup.match else "lead-at-end")

    def exactness(self) -> str:
        exact, moves = sum(move.exact for move in self._review.moves), len(self._review.moves)
        sentence = self._say("all-exact" if exact == moves else "some-exact", exact=exact, count=moves)
        return f"{sentence} {self._say('against-all')}" if self._setup.players > 2 else sentence
