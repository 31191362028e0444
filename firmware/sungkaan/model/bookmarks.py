"""How far each game's lessons and each book of puzzles have got. docs/storage.md has the format."""

from sungkaan.model.settings import Settings


def place_in(settings: Settings, book: str) -> int:
    """From 0."""
    place = (settings.bookmarks or {}).get(book)
    return place if isinstance(place, int) else 0


def mark(settings: Settings, book: str, place: int | str) -> None:
    """In a new dict, or the store would not see the change."""
    marks = dict(settings.bookmarks or {})
    marks[book] = place
    if not place:
        del marks[book]
    settings.bookmarks = marks or None


def open_puzzles(settings: Settings, book: str) -> None:
    """The setting `puzzle` is the place in whichever book was opened last."""
    last = (settings.bookmarks or {}).get("puzzles", book)
    if last != book:
        mark(settings, f"puzzles {last}", settings.puzzle)
        settings.puzzle = place_in(settings, f"puzzles {book}")
    mark(settings, "puzzles", book)
