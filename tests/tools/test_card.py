"""The players' card: what it says, how large, and how much."""

import io
import itertools
import math
import re
import tomllib

import pytest
import shapely
from pypdf import PdfReader
from reportlab.graphics.shapes import Circle, Polygon, PolyLine

from boards import ROOT
from sungkaan.model.settings import RULE_SETS
from sungkaan.rules import GAMES, Setup, variant
from sungkaan.saves import Saves
from sungkaan.screens.menu_items import playable_games
from sungkaan.settings import Settings
from sungkaan.ui.menu_map import ITEMS
from sungkaan_sim.language.rules import game_rules
from sungkaan_tools.layout import load_layout
from sungkaan_tools.manual import drawings, guide
from sungkaan_tools.manual.card import card_pdf
from sungkaan_tools.manual.language import LANGUAGES, load_language

TEXTS = ROOT / "sim/sungkaan_sim/language"


def read_sides(pdf):
    """Each side's text, and its smallest type in points as printed."""
    sides = []
    for page in PdfReader(io.BytesIO(pdf)).pages:
        sizes = []

        def note(text, page_matrix, text_matrix, font, size, sizes=sizes):
            if text.strip():
                sizes.append(size * page_matrix[3] * text_matrix[3])

        sides.append((" ".join(page.extract_text(visitor_text=note).split()), min(sizes)))
    return sides


@pytest.fixture
def card(sungkaan, tmp_path):
    def make(*options):
        assert sungkaan("card", *options, "--out", tmp_path / "card.pdf")[0] == 0
        return [text for text, _ in read_sides((tmp_path / "card.pdf").read_bytes())]

    return make


@pytest.mark.parametrize(
    ("name", "paper", "language"),
    [
        *(("oval", "letter", language) for language in LANGUAGES),
        ("round-2", "letter", "fil"),
        ("round-12", "a4", "ceb"),
        ("wooden-16", "a4", "en"),
    ],
)
def test_each_game_has_a_side_of_few_words_in_large_type(name, paper, language):
    layout = load_layout(name)
    games = playable_games(layout.board())
    sides = read_sides(card_pdf(layout, paper, language=language))
    assert len(sides) == len(games) + 3 + ("sungka" in games)
    for game, (text, _) in zip(games, [sides[0], *sides[4:]], strict=False):
        assert text.startswith(variant(game).title)
    for text, points in sides:
        assert len(text.split()) <= 200 and points >= 12
        assert ("Machine-translated, not yet checked" in text) == (language != "en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_set_of_house_rules_reads_differently_and_leaves_room_on_its_side(language):
    words = load_language(language)
    choices = itertools.product(
        ("clockwise", "anticlockwise"), (True, False), ("opposite", "both", "always"), ("empty", "row")
    )
    setups = [Setup(direction=way, saka=saka, hantuk=take, ending=end) for way, saka, take, end in choices]
    texts = {" ".join(game_rules(setup, words)): setup for setup in setups}
    assert len(texts) == len(setups)
    wordiest = texts[max(texts, key=lambda text: len(text.split()))]
    text, points = read_sides(card_pdf(load_layout("oval"), "letter", [wordiest], language))[0]
    assert len(text.split()) <= 200 and points >= 12 and text.endswith(game_rules(wordiest, words)[-1])


def keys(table):
    return {key: keys(value) if isinstance(value, dict) else None for key, value in table.items()}


def test_the_translations_are_whole_and_the_menu_is_covered():
    english, *others = (tomllib.loads((TEXTS / f"{code}.toml").read_text("utf-8")) for code in LANGUAGES)
    assert [keys(other) for other in others] == [keys(english)] * 2
    assert set(english["items"]) >= set(ITEMS)
    assert tuple(english["rule_sets"]) == RULE_SETS


@pytest.mark.parametrize(
    ("setup", "clockwise"),
    [
        (Setup("sungka"), True),
        (Setup("sungka", direction="anticlockwise"), False),
        *((Setup(game), False) for game in ("kara", "kalah", "oware")),
    ],
)
def test_every_arrow_points_the_way_of_sowing(setup, clockwise):
    drawing = drawings.sowing(load_layout("oval"), setup)
    heads = [shape.points for shape in drawing.contents if isinstance(shape, Polygon)]
    assert len(heads) == setup.players * setup.holes + (setup.variant.store_name == "home")
    for tip_x, tip_y, *wings in heads:
        along = math.atan2(tip_y - sum(wings[1::2]) / 2, tip_x - sum(wings[::2]) / 2)
        outward = math.atan2(tip_y - drawing.height / 2, tip_x - drawing.width / 2)
        assert (math.sin(along - outward) < 0) == clockwise


@pytest.mark.parametrize("layout", ["matrix-8x32", "wooden-16", "oval"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_arrow_crosses_a_store_that_is_not_sown_into(layout, players):
    shapes = drawings.sowing(load_layout(layout), Setup("kara", players=players)).contents
    shafts = [
        shapely.linestrings(shape.points[::2], shape.points[1::2])
        for shape in shapes
        if isinstance(shape, PolyLine)
    ]
    pits = [shape for shape in shapes if isinstance(shape, Circle) and shape.strokeColor]
    discs = [shapely.Point(pit.cx, pit.cy).buffer(pit.r) for pit in pits]
    untouched = [disc for disc in discs if not shapely.intersects(disc, shafts).any()]
    assert len(untouched) == players


@pytest.mark.parametrize(
    ("options", "of_captures", "of_a_match"),
    [("--game kalah", False, False), ("--game kara", True, False), ("--game sungka", False, True)],
)
def test_red_dots_are_explained_as_the_game_has_them(card, options, of_captures, of_a_match):
    lights = card(*options.split())[1]
    assert ("unless somebody captures" in lights, "a match has left" in lights) == (of_captures, of_a_match)


def test_game_options_choose_one_game(card):
    sides = card("--game", "kalah", "--stones", "3")
    assert len(sides) == 4 and sides[0].startswith("Kalah") and "3 in each house" in sides[0]


def test_stored_house_rules_apply_and_flags_override_them(card, tmp_path):
    assert "Sow clockwise" in card("--saves", tmp_path)[0]
    settings = Settings()
    settings.rules, settings.direction, settings.saka, settings.next = "own", "anticlockwise", False, "loser"
    settings.rounds = 5
    Saves(load_layout("oval").board(), str(tmp_path)).save_settings(settings)
    sides = card("--saves", tmp_path)
    assert "Sow anticlockwise" in sides[0] and "sáka" not in sides[0]
    assert "round's loser" in sides[-1] and "After round 5" in sides[-1]
    side = card("--saves", tmp_path, "--direction", "clockwise")[0]
    assert "Sow clockwise" in side and "sáka" not in side


def test_a_game_without_text_is_described_by_its_docstring():
    words = load_language("ceb")
    del words["rules"]["oware"]
    assert " ".join(game_rules(Setup("oware"), words)) == " ".join(variant("oware").__doc__.split())


def test_the_page_is_told_only_the_options_in_force():
    assert all(guide.RULES[game] for game in GAMES)
    assert not re.search("Match|Together", " ".join(guide.rules(Setup())))
    assert "After round" not in " ".join(guide.rules(Setup(match=True)))
    assert "After round 2" in " ".join(guide.rules(Setup(match=True, rounds=2)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_a_speakers_own_file_is_printed_with_english_for_what_it_lacks(card, tmp_path, encoding):
    (tmp_path / "ilo.toml").write_text('[lights]\ntitle = "Dagiti silaw <&> ñ"', encoding)
    side = card("--game", "kalah", "--language", tmp_path / "ilo.toml")[1]
    assert side.startswith("Dagiti silaw <&> ñ") and "like coins" in side


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"notice = ", "line 1|end of document"),
        (b'notice = "\x01"', "not plain text"),
        pytest.param(b"a." * 20_000 + b"a = 1", "joined by dots", id="deep key"),
        (b'[lights]\ntitel = ""', "unknown key 'lights.titel'"),
        (b"lights = 3", "must be a table"),
        (b'[play]\nstart = "{bato}"', "must have {number} and {stones} in braces"),
        (b'notice = "{"', "brace without its pair"),
        ('notice = "ŋ"'.encode(), "font lacks"),
    ],
)
def test_a_slip_in_a_language_file_is_named(sungkaan, tmp_path, content, complaint):
    (tmp_path / "own.toml").write_bytes(content)
    status, _, error = sungkaan("card", "--language", tmp_path / "own.toml", "--out", tmp_path / "card.pdf")
    assert status == 2 and re.search(complaint, error) and not (tmp_path / "card.pdf").exists()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--language klingon", "must be en, fil, ceb or a TOML file"),
        ("--saves {}/absent", "is not a folder"),
        ("--saves {}", "damaged"),
        ("--rounds 2", "only in a match; add --match"),
        ("--game kalah --rounds 2", "no house rule 'rounds'\n"),
        ("--game sungka --layout round-8", "no room"),
    ],
)
def test_bad_options_are_refused(sungkaan, tmp_path, options, complaint):
    (tmp_path / "settings.sav").write_bytes(b"not a save")
    status, _, error = sungkaan("card", *options.format(tmp_path).split(), "--out", tmp_path / "card.pdf")
    assert status == 2 and complaint in error


def test_every_side_of_the_committed_card_is_current(card):
    committed = [text for text, _ in read_sides((ROOT / "docs/card.pdf").read_bytes())]
    assert card() == committed, "run: sungkaan card --out docs/card.pdf"
