import io
import math

import pytest
from pypdf import PdfReader
from reportlab.lib.units import mm

from chains import STARTER
from layout_samples import ODD_NAME, edited
from sungkaan.screens.menu_items import menu_pads
from sungkaan_tools.hardware.drawing import Path, Text
from sungkaan_tools.hardware.overlay import overlay_pdf, overlay_shapes, underlay_shapes
from sungkaan_tools.layout import load_layout, places

LAYOUT = load_layout(STARTER)


def pages_of(layout, paper):
    return PdfReader(io.BytesIO(overlay_pdf(layout, paper))).pages


def window(page):
    """The part of the sheet that a page shows, and where its corner lies on the paper, all in mm."""
    operations = page.get_contents().operations
    moves = [[float(n) for n in numbers] for numbers, name in operations if name == b"cm"]
    scale, shift = moves[1], next(move for move in moves[2:] if move[5] > 50)  # the others place the footer
    assert scale[0] == scale[3] == pytest.approx(mm, abs=1e-5)
    left, bottom, width, height = next(map(float, numbers) for numbers, name in operations if name == b"re")
    return (left, bottom, width, height), (left + shift[4], bottom + shift[5])


@pytest.mark.parametrize(("paper", "size_mm"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_each_sheet_is_two_pages_at_true_size_that_join_on_a_border(paper, size_mm):
    pages = pages_of(LAYOUT, paper)
    assert [window(page)[0] for page in pages] == [(-200, -90, 180, 180), (-20, -90, 220, 180)] * 2
    for page in pages:
        (_, _, width, height), (x_mm, y_mm) = window(page)
        assert (page.mediabox.width / mm, page.mediabox.height / mm) == pytest.approx(size_mm, abs=0.01)
        assert min(x_mm, y_mm, size_mm[0] - x_mm - width, size_mm[1] - y_mm - height) >= 7


def test_a_larger_board_takes_more_pages_and_a_name_stays_text(tmp_path):
    name = ODD_NAME[:9].replace('"', '\\"')
    changes = [("400", "700"), ("180", "300"), ("menu = { ", f'menu = {{ name = "{name}", ')]
    pages = pages_of(load_layout(edited(tmp_path, *changes, base=STARTER)), "a4")
    assert sum(math.prod(window(page)[0][2:]) for page in pages) == pytest.approx(2 * 700 * 300)
    assert ODD_NAME[:9] in pages[0].extract_text()


def test_each_border_holds_its_own_pits_dots_and_no_others():
    borders = [
        shape for shape in overlay_shapes(LAYOUT) if isinstance(shape, Path) and shape.style.width_mm > 1
    ]
    dots = [(dot, ring) for ring in LAYOUT.rings for dot in places.dots_mm(LAYOUT, ring)]
    for ring, border in zip(LAYOUT.rings, borders, strict=True):
        xs, ys = zip(*border.points, strict=True)
        inside = [owner for (x, y), owner in dots if min(xs) < x < max(xs) and min(ys) < y < max(ys)]
        assert inside == [ring] * 12


def words_at(shapes, pad):
    return [
        shape.text for shape in shapes if isinstance(shape, Text) and math.dist(shape.at, pad.centre) < 18
    ]


def test_each_pad_has_its_caption_above_and_its_channel_below():
    top, under = overlay_shapes(LAYOUT), underlay_shapes(LAYOUT)
    for index, item in menu_pads(LAYOUT.board()).items():
        assert any(words.split(" / ")[0] == item for words in words_at(top, LAYOUT.pads[index]))
    seats = [pad.name for pad in LAYOUT.pads if "seat" in "".join(words_at(top, pad))]
    assert seats == ["near 4", "right home", "far 4", "left home"]
    for pad in LAYOUT.pads:
        assert f"{pad.sensor.name} {pad.channel}" in words_at(under, pad)
    assert {"amber 1", "white 5", "blue 10", "violet 50"} <= {s.text for s in top if isinstance(s, Text)}
