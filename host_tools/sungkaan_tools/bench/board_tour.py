"""A tour of all that the firmware does, which leaves its heap well used. It runs on MicroPython too."""

from sungkaan import screens
from sungkaan.compat import TYPE_CHECKING
from sungkaan.model.settings import ADAPTIVE
from sungkaan.rules import GAMES
from sungkaan.ui.screen import Go

if TYPE_CHECKING:
    from collections.abc import Iterator

    from sungkaan_tools.bench.board_hand import Hand


def tour(hand: "Hand") -> "Iterator[str]":
    """For `oval`. It names each step as it is done, and ends in a new game of Sungka between two people."""
    settings = hand.screen.settings
    settings.lessons, settings.bookmarks, settings.played = 0, None, True
    for game in GAMES[1:] + GAMES[:1]:
        _draft(hand, game, True)
        yield game + ": the menu"
        hand.tap_item("learn")
        for _ in range(20 if game == GAMES[0] else 1):
            _solve(hand)
            if hand.screen.name != "lesson":
                break
            yield game + ": a lesson"
        _draft(hand, game, True)
        hand.tap_item("new game")
        for step in _play(hand):
            yield game + ": " + step
    hand.tap_item("learn")
    _solve(hand)
    yield "a puzzle"
    hand.tap(hand.app.board.menu_pad)
    yield from _self_test(hand)
    _draft(hand, GAMES[0], False)
    hand.tap_item("new game")
    hand.rest()
    yield "a new game"


def _draft(hand: "Hand", game: str, is_hard: bool) -> None:
    """The hard case for memory is a match against the adaptive seat. Its short rows only save time."""
    while hand.screen.name != "menu":
        hand.pause(1000)
        hand.tap(hand.app.board.menu_pad)
    draft = hand.screen.draft
    while draft.game != game:
        hand.tap_item("game")
    if draft.takes("match") and draft.match != is_hard:
        hand.tap_item("match")
    if draft.takes("match") and (draft.size == min(draft.sizes())) != is_hard:
        hand.tap_item("size")
    while draft.settings.seats[1] != ADAPTIVE * is_hard:
        hand.tap(hand.screen.store_rings[1])


def _solve(hand: "Hand") -> None:
    lesson = hand.screen
    hand.until(lambda: lesson.phase == "choosing" and lesson.choosers == 1, True)
    while lesson.phase == "choosing":
        if lesson.name == "puzzle":
            hand.tap(hand.app.board.hint_pad)
        hand.sow(0, lesson.describe()["lesson"]["house"])
        hand.until(lambda: lesson.phase != "sowing", True)
    assert lesson.phase == "solved"
    hand.until(lambda: hand.screen is not lesson or lesson.phase == "choosing", True)


def _play(hand: "Hand") -> "Iterator[str]":
    play, board = hand.screen, hand.app.board
    assert not play.game.is_begun()
    while not play.game.is_begun():
        hand.rest()
        player = play.describe()["choosing"][0]
        hand.tap(board.hint_pad)
        hand.rest()
        yield "a hint"
        hand.sow(player, play.chosen(player))
        hand.rest()
        yield "a move"
    if play.game.can_stop():
        hand.tap_item("stop")
        hand.rest()
        yield "the record"
    else:
        hand.tap_item("replay")
        hand.rest()
    length = play.game.length
    hand.tap(board.undo_pad)
    assert play.game.length < length
    hand.rest()
    yield "undo"


def _self_test(hand: "Hand") -> "Iterator[str]":
    board = hand.app.board
    hand.app.shell.go(Go(screens.SELF_TEST))  # as the jumper does
    hand.until(lambda: hand.screen.phase == "test", True)
    hand.touch(0, True)
    hand.pause(3000)
    hand.touch(0, False)
    for pad in range(len(board.pad_inputs)):
        hand.tap(pad)
    yield "the self-test"
    hand.tap(board.menu_pad)
    assert hand.screen.name == "play"
