"""A review as text. It keeps to ASCII, which every console can print."""

from math import ceil

from sungkaan_tools.review.sentences import Sentences
from sungkaan_tools.review.verdicts import Review

_PLOT_COLUMNS = 70
_PLOT_LINES = 10
_SEATS = "123456789ABC"


def text(review: Review) -> str:
    sentences, moves = Sentences(review), len(review.moves)
    title = f"{review.record.setup.variant.title}, {moves} move{'' if moves == 1 else 's'}."
    parts = [[f"{title} {sentences.result()}"]]
    if review.moves:
        deciding = [f"  Move {move.number}: {sentences.judgement(move)}" for move in review.deciding()]
        parts += [
            [*_table(review, sentences), sentences.exactness()],
            [f"{sentences.plot_title()}, drawn with the leader's number:", *_plot(review)],
            [sentences.deciding_title() + (":" if deciding else "."), *deciding],
        ]
    return "\n\n".join("\n".join(line.rstrip() for line in part) for part in parts)


def _table(review: Review, sentences: Sentences) -> list[str]:
    lines, last_round = ["move  player  house    loss  better"], 0
    for move in review.moves:
        if review.record.setup.match and move.round != last_round:
            lines.append(f"Round {(last_round := move.round)}")
        cells = f"{move.number:4}{move.player:8}{move.move:7}{sentences.loss(move):>8}"
        lines.append(f"{cells}{move.best if move.loss else '':8}{'  mistake' if move.mistake else ''}")
    return lines


def _plot(review: Review) -> list[str]:
    """A column shows the lead after its last move. Of two players, the second's lead hangs below the axis."""
    leads = [review.first_leads, *(move.leads for move in review.moves)]
    moves_a_column, width = ceil(len(leads) / _PLOT_COLUMNS), max(1, min(3, _PLOT_COLUMNS // len(leads)))
    ends = [min(first + moves_a_column, len(leads)) - 1 for first in range(0, len(leads), moves_a_column)]
    leaders = [leads[end].index(max(leads[end])) for end in ends]
    stones = [leads[end][0] if len(leads[end]) == 2 else max(leads[end]) for end in ends]
    step = max(1, ceil((max(0, *stones) - min(0, *stones)) / _PLOT_LINES))
    heights = [round(lead / step) for lead in stones]

    lines = []
    for level in range(max(0, *heights), min(0, *heights) - 1, -1):
        marks = (
            "-" if not level else _SEATS[leader] if height / level >= 1 else " "
            for leader, height in zip(leaders, heights, strict=True)
        )
        lines.append(f"{abs(level) * step:4} |{''.join(mark * width for mark in marks)}")
    deciding = {move.number // moves_a_column for move in review.deciding()}
    if deciding:
        lines.append(
            "      " + "".join(("^" if at in deciding else " ").ljust(width) for at in range(len(ends)))
        )
    numbers = (str(at * moves_a_column).ljust(10 * width) for at in range(0, len(ends), 10))
    return [*lines, "move  " + "".join(numbers)]
