"""The kinds of LED: what they draw, how their light follows a byte, and which bytes make white."""

from dataclasses import dataclass

from sungkaan.board import DARK_LED_MA, FULL_CHANNEL_MA, LEAST_LIT

LEAST_LIT_BY_CURVE = {"v5": LEAST_LIT, "linear": 1}


@dataclass(frozen=True)
class LedKind:
    name: str
    dark_ma: float
    full_ma: float  # one colour at 255
    curve: str
    white: tuple[int, ...]  # red, green and blue

    def table(self) -> tuple[int, int, int, bytes]:
        """As `sungkaan.board.Board` takes it."""
        dark_ua, full_ua = round(1000 * self.dark_ma), round(1000 * self.full_ma)
        return dark_ua, full_ua, LEAST_LIT_BY_CURVE[self.curve], bytes(self.white)


# A buyer rarely knows which LED is on a ring or a panel, so this is the worst of them in each respect.
WS2812B = LedKind("ws2812b", DARK_LED_MA, FULL_CHANNEL_MA, "v5", (255, 255, 255))
# 14.5 mA is its data sheet's most. For the dark it gives only a typical 0.6. docs/light.md derives the white.
SK6812MINI_E = LedKind("sk6812mini-e", 0.8, 14.5, "linear", (255, 145, 85))
KINDS = {kind.name: kind for kind in (WS2812B, SK6812MINI_E)}
