"""The page's rules and its card must be those of the game in play, in the browser's language."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from pages import DESKTOP, expect_status, house, serious_violations
from simulator_process import running_simulator

pytestmark = pytest.mark.slow


def card_of(page):
    """It checks that the card has every rule that the page shows."""
    address = page.locator("a[href^='card.pdf']").evaluate("(link) => link.href")
    sides = PdfReader(io.BytesIO(page.request.get(address).body())).pages
    card = " ".join(word for side in sides for word in side.extract_text().split())
    rules = page.locator("#rules p, #signs p").all_text_contents()
    assert len(rules) > 8 and [rule for rule in rules if rule not in card] == []
    return card


def sows_to_the_right(page):
    """Whether the near row's first house, once it is sown, has fed the house on its right."""
    house(page, 1, 1).dblclick()
    expect(page.get_by_role("log")).to_contain_text("from house 1")
    return house(page, 1, 2).bounding_box()["x"] > house(page, 1, 1).bounding_box()["x"]


def test_under_flags(visit):
    with running_simulator("--holes", 5, "--direction", "anticlockwise", "--hantuk", "always") as address:
        page = visit(address, **DESKTOP)
        assert sows_to_the_right(page)
        card = card_of(page)
    assert re.findall(r"Sow (\w+)", card) == ["anticlockwise"]
    assert "Start: 5 in each house" in card and "take your last stone, and any stones opposite" in card
    assert "Red dots" not in card and "Match:" not in card


def test_under_stored_house_rules_and_after_the_menu_has_changed_the_game(visit, sungkaan, tmp_path):
    assert sungkaan("settings", "--saves", tmp_path, "saka=no", "next=loser", "rounds=5", "speed=5")[0] == 0
    with running_simulator("--saves", tmp_path, "--match") as address:
        page = visit(address, **DESKTOP)
        assert not sows_to_the_right(page)
        card = card_of(page)
        assert re.findall(r"Sow (\w+)", card) == ["clockwise"] and "sáka" not in card
        assert "round's loser" in card and "After round 5" in card
        assert "a match has left" in card and "unless somebody captures" not in card

        page.keyboard.press("u")
        expect(page.locator("#moves li")).to_have_count(0)
        page.keyboard.press("m")
        for title in ("Modern Sungka", "Kâra"):
            page.get_by_label("game: ").click()
            expect_status(page, f"Menu: {title}")
        page.get_by_label("new game").click()
        expect(page.locator("#notes")).to_contain_text("rounds left")
        card = card_of(page)
    assert card.startswith("Kâra") and "nobody can catch the leader" in card and "Match:" not in card


def test_in_the_browsers_language_with_its_notice_and_a_way_back_to_english(visit):
    with running_simulator("--game", "kalah", "--holes", 1, "--stones", 1) as address:
        page = visit(address, locale="ceb-PH", **DESKTOP)
        expect_status(page, "Motira si Magdudula 1")
        expect(page.locator("html")).to_have_attribute("lang", "ceb")
        expect(page.get_by_text("Machine-translated, not yet checked")).to_be_in_viewport()
        assert "Machine-translated, not yet checked" in card_of(page)
        page.get_by_label("Magdudula 1, lungag 1: 1").dblclick()
        page.get_by_role("button", name="Susiha").click()
        expect(page.locator("#judgement")).to_have_text(
            "Gitira ni Magdudula 1 ang lungag 1, ang bugtong tira."
        )
        assert serious_violations(page) == []

        page.get_by_role("link", name="English").click()
        expect(page.locator("#judgement")).to_have_text("Player 1 sowed house 1, the only move.")
        assert "Machine-translated" not in page.locator("body").inner_text() + card_of(page)
