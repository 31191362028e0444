"""Brings back what was set aside, once the board can use it. Loaded only if there is any such file."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.drivers.files import ASIDE, SPARED, Files
from sungkaan.storage.game_files import BEFORE, GAME

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from sungkaan.storage.reading import SavedGame

    _T = TypeVar("_T")
    Open = Callable[[str], list[SavedGame]]

_WAITING = const(".waiting")  # it gave way to another game, and comes back only with its own layout


def games_to_play(
    files: Files, layout: str, saved: "list[SavedGame]", open_save: "Open"
) -> "list[SavedGame]":
    """`saved` is what the save holds. Each step is one rename, so a power cut spoils nothing."""
    playable = _playable(files, layout, _layout_of(saved), open_save)
    if playable:
        try:
            _swap_in(files, layout, _layout_of(saved), playable)
        except OSError:
            pass
        saved = files.attempt(GAME, open_save) or []
    return saved + (_tried(open_save, BEFORE) or [])[:1] if len(saved) == 1 else saved


def restore(files: Files, name: str, use: "Callable[[str], _T]") -> "_T | None":
    """Put the latest usable copy of a missing file in its place."""
    for aside in reversed(_numbered(files, name + ASIDE)):
        found = _tried(use, aside)
        if found:
            try:
                files.rename(aside, name)
            except OSError:
                pass  # it serves as well from where it is
            return found
    return None


def _layout_of(saved: "list[SavedGame] | None") -> str | None:
    """None if there is no game, and "" if it does not say."""
    return saved[0].game.filing.get("layout", "") if saved else None


def _playable(files: Files, layout: str, saved_on: str | None, open_save: "Open") -> list[tuple[str, bool]]:
    """The saves that might come back, the best last: each one's name, and whether it has a previous game."""
    names = _numbered(files, GAME + ASIDE)
    if saved_on != layout:
        names += _numbered(files, GAME + _WAITING)
    present = files.names()
    strangers, natives = [], []
    for name in names:
        is_aside = ASIDE in name
        found = None if is_aside and name.replace(ASIDE, SPARED) in present else _tried(open_save, name)
        if found and _layout_of(found) == layout:
            natives.append((name, len(found) > 1))
        elif found and is_aside:
            strangers.append((name, len(found) > 1))
    return strangers + natives


def _swap_in(files: Files, layout: str, saved_on: str | None, playable: list[tuple[str, bool]]) -> None:
    chosen, has_previous = playable.pop()
    for name, _ in playable:
        _make_wait(files, name)
    if saved_on in ("", layout) and not has_previous and BEFORE not in files.names():
        files.rename(GAME, BEFORE)  # no other layout would bring it back, so undo must
    elif saved_on is not None:
        _make_wait(files, GAME)
    files.rename(chosen, GAME)


def _make_wait(files: Files, name: str) -> None:
    files.rename(name, GAME + _WAITING + str(files.free_number(GAME + _WAITING)))


def _numbered(files: Files, stem: str) -> list[str]:
    """Oldest first."""
    names = [name for name in files.names() if name.startswith(stem) and name[len(stem) :].isdigit()]
    return sorted(names, key=lambda name: int(name[len(stem) :]))


def _tried(use: "Callable[[str], _T]", name: str) -> "_T | None":
    try:
        return use(name)
    except (OSError, ValueError, IndexError):
        return None
