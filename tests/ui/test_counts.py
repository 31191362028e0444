"""Counts, from the canvas through the driver and its limiter to what an onlooker sees."""

import pytest

from boards import layout_table, lit_chain
from sungkaan.ui import canvas as c
from sungkaan_sim.player import ring_text, stones


def pictures(layout, light, shade, counts=range(256)):
    """Every ring shows the same count, which is the hardest case for the limiter."""
    rig, show = lit_chain(layout_table(layout))
    canvas = c.Canvas(rig.board)
    canvas.set_light(light)
    texts = []
    for count in counts:
        for ring in range(rig.board.rings):
            canvas.count(ring, count, shade)
        texts.append(ring_text(rig.board, show(canvas.pixels, canvas.palette), 0))
    return texts


@pytest.mark.parametrize(
    ("layout", "light", "shade"),
    [("oval", 0, c.RESTING), ("oval", 1, c.RESTING), ("oval", 5, c.BRIGHT), ("round-8", 1, c.RESTING)],
)
def test_every_count_reads_exactly_and_looks_like_no_other_from_any_seat(layout, light, shade):
    texts = pictures(layout, light, shade)
    assert [stones(text) for text in texts] == list(range(256))
    from_any_seat = {min(text[turn:] + text[:turn] for turn in range(12)) for text in texts}
    assert len(from_any_seat) == 256


@pytest.mark.parametrize(
    ("count", "text"),
    [
        (0, "...c.....c.."),
        (1, "a..........."),
        (12, "aaaaaaaaaaaa"),
        (13, "aaa........b"),
        (49, "aaaaaaaawbbb"),
        (129, "wwwwwwwwwbbb"),
        (130, "........bbbv"),
        (255, "aaaaabbbbbvv"),
    ],
)
def test_the_picture_of_a_count(count, text):
    assert pictures("oval", 1, c.RESTING, [count]) == [text]
