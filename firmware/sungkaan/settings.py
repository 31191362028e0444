"""What the menu sets and the board remembers from game to game."""

from sungkaan.compat import const

PERSON = const(0)  # any other seat holds the computer, at level 1 to 5
LEVELS = const(5)  # of speed, light, touch and the computer

_USUAL = const(0)
_IN_TURNS = const(1)
_TOGETHER = const(2)


class Settings:
    def __init__(self) -> None:
        self.speed = 3
        self.light = 4
        self.touch = 3
        self.one_tap = False
        self.seats = bytearray(12)
        self.unsaved = False
        self._opening = _USUAL

    def opens_together(self) -> bool:
        """Against the computer Sungka usually does: a strong player who starts alone wins in one turn."""
        if self._opening == _USUAL:
            return self.seats[0] != PERSON or self.seats[1] != PERSON
        return self._opening == _TOGETHER

    def set_opening(self, together: bool) -> None:
        self._opening = _USUAL
        if together != self.opens_together():
            self._opening = _TOGETHER if together else _IN_TURNS

    def to_bytes(self) -> bytes:
        return bytes((self.speed, self.light, self.touch, self.one_tap, self._opening)) + self.seats

    @staticmethod
    def from_bytes(saved: bytes) -> "Settings":
        if len(saved) != 17 or max(saved) > LEVELS or min(saved[:3]) < 1:
            raise ValueError("bad settings")
        settings = Settings()
        settings.speed, settings.light, settings.touch, one_tap, settings._opening = saved[:5]
        settings.one_tap = bool(one_tap)
        settings.seats[:] = saved[5:]
        return settings
