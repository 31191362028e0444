"""Turns the content of a save, in any format, back into settings or games."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.drivers.files import FORMAT, format_of
from sungkaan.model.game import Game
from sungkaan.model.history import pages_for
from sungkaan.model.settings import ADAPTIVE, SEATS, TABLE, Settings
from sungkaan.rules import Setup
from sungkaan.storage import fields
from sungkaan.storage.game_files import STORED_PAGE_BYTES, unchecked

if TYPE_CHECKING:
    from collections.abc import Iterator

    from sungkaan.storage.fields import Fields, Pages, Read

_FIELD_BYTES = const(1000)  # all that we write fits in this
_MOST_FIELD_BYTES = const(2048)  # but a later version may use this


def read_settings(payload: bytes, settings: Settings) -> Settings:
    """Fills in `settings`. One that is absent, or has a value that we do not know, keeps its default."""
    if format_of(payload) > 1:
        saved = fields.unpack(payload)[0]
    else:
        from sungkaan.storage import upgrade

        saved = upgrade.settings_fields(payload)
    settings.seats = _seats(saved.pop("seats", None))
    settings.update(saved)
    for name, _, _ in TABLE:
        saved.pop(name, None)
    settings.filing = saved
    return settings


class SavedGame:
    """One of the games in a save. Its moves are still in the files."""

    def __init__(self, saved: "Fields", in_save: "Pages", is_old: bool, kind: "type[Game]") -> None:
        self.game = game = kind(Setup(**saved.pop("setup")), saved.pop("seed", 0))
        position, hints = saved.pop("position"), saved.pop("hints", game.hints)
        game.length, game.floor = saved.pop("length"), saved.pop("floor", 0)
        if len(position) != len(game.position.data) or len(hints) != SEATS or game.length < 0:
            raise ValueError("bad save")
        game.position.data[:], game.hints[:] = position, hints
        self.has_seats = "seats" in saved
        game.seats = _seats(saved.pop("seats", None))
        handover = saved.pop("handover", None)
        game.handover = handover and (handover["length"], bytes(_seats(handover["seats"])))
        game.preferences = dict(saved.pop("preferences", {}))
        saved.pop("pages_from", None)
        game.filing = dict({"log": 0, "logged": 0}, **saved)
        self.is_old = is_old
        self._in_save = self._in_log = in_save
        self._logged = 0

    def use_log(self, read: "Read") -> None:
        self._in_log, self._logged = _pages_in(read, 0, 0), self.game.filing["logged"]

    def pages(self, start: int) -> "Iterator[bytes | None]":
        """In the present format, or None if lost. An upgrade starts from 0, and gives b"" as it works."""
        if not self.is_old:
            return map(self._page, range(start, pages_for(self.game.length)))
        from sungkaan.storage import upgrade

        return upgrade.pages(self.game, self._page, self._logged)

    def _page(self, number: int) -> bytes | None:
        return self._in_log(number) if number < self._logged else self._in_save(number)


def read_games(read: "Read", size: int, kind: "type[Game]" = Game) -> list[SavedGame]:
    """The game in a save, and then the previous one. ValueError if the save is unusable."""
    start = read(0, _FIELD_BYTES)
    if format_of(start) == 1:
        from sungkaan.storage import upgrade

        return [SavedGame(upgrade.game_fields(read, size), upgrade.game_pages(read), True, kind)]
    try:
        saved, offset = fields.unpack(start)
    except ValueError:
        offset = _FIELD_BYTES
    if offset == _FIELD_BYTES:
        saved, offset = fields.unpack(read(0, _MOST_FIELD_BYTES))
    games = []
    try:
        for group in [saved["game"]] + ([saved["previous"]] if "previous" in saved else []):
            first = group.get("pages_from", group.get("logged", 0))
            games.append(SavedGame(group, _pages_in(read, offset, first), format_of(start) < FORMAT, kind))
            offset += (pages_for(games[-1].game.length) - first) * STORED_PAGE_BYTES
    except (KeyError, TypeError, AttributeError):
        raise ValueError("a field is missing, or from a newer version") from None
    if offset > size:
        raise ValueError("short save")
    return games


def _seats(saved: object) -> bytearray:
    seats = bytearray(SEATS)
    for player, seat in enumerate(saved[:SEATS] if isinstance(saved, bytes) else b""):
        seats[player] = min(seat, ADAPTIVE)
    return seats


def _pages_in(read: "Read", offset: int, first: int) -> "Pages":
    """The pages of a file in which page `first` lies at `offset`."""

    def page(number: int) -> bytes | None:
        at = offset + (number - first) * STORED_PAGE_BYTES
        return unchecked(read(at, STORED_PAGE_BYTES), number) if number >= first else None

    return page
