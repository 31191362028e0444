"""The LED chain: turns a picture into wire bytes, limits their current, and sends them by DMA."""

# Viper refuses `-> None`, so its procedures are declared to return an object.
# mypy: disable-error-code="return"

from time import sleep_us, ticks_diff, ticks_us  # type: ignore[attr-defined]

import rp2
from machine import Pin

from sungkaan.board import FULL_CHANNEL_MA, RING_LEDS, Board
from sungkaan.compat import const, micropython, ptr8
from sungkaan.drivers import ws2812_pio

_BYTE_US = const(10)
_LATCH_US = const(320)  # WS2812B-V5 needs 280
_MACHINE = const(0)  # on PIO 0 this is also its DREQ number, on both RP2040 and RP2350


@micropython.viper
def _encode(wire: ptr8, pixels: ptr8, palette: ptr8, turns: ptr8, rings: int, order: ptr8) -> int:
    """Fill `wire`, and return the sum of its bytes. `order` is where R, G and B go, then bytes per LED."""
    total = out = ring = 0
    while ring < rings:
        hour = turns[ring]
        stride = 11 if hour >= 12 else 1
        left = 12
        while left:
            if hour >= 12:
                hour -= 12
            ink = pixels[ring * 12 + hour] * 3
            red = wire[out + order[0]] = palette[ink]
            green = wire[out + order[1]] = palette[ink + 1]
            blue = wire[out + order[2]] = palette[ink + 2]
            total += red + green + blue
            out += order[3]
            hour += stride
            left -= 1
        ring += 1
    return total


@micropython.viper
def _limit(wire: ptr8, length: int, total: int, allowed: int) -> object:
    """Scale only what lies above level 1, rounding down: no colour goes out, and the sum fits."""
    lit = index = 0
    while index < length:
        if wire[index]:
            lit += 1
        index += 1
    floor = 1 if lit <= allowed else 0  # the layout checks rule out 0, but the budget always wins
    scale = (allowed - lit * floor) * 1024 // (total - lit * floor)
    while length:
        length -= 1
        if wire[length]:
            wire[length] = floor + ((wire[length] - floor) * scale >> 10)


class LedChain:
    def __init__(self, board: Board) -> None:
        order = board.led_order
        self._board = board
        self._order = bytes((order.index("R"), order.index("G"), order.index("B"), len(order)))
        self._allowed = max(0, board.light_ma()) * 255 // FULL_CHANNEL_MA
        self._wire = bytearray(board.rings * RING_LEDS * len(order))
        self.frame_us = len(self._wire) * _BYTE_US + _LATCH_US
        self._dma = rp2.DMA()
        self._machine = rp2.StateMachine(
            _MACHINE, ws2812_pio.program, freq=ws2812_pio.CLOCK_HZ, sideset_base=Pin(board.led_pin)
        )
        self._machine.active(1)
        # A ring is a whole number of words. The swap puts each word's first byte where the PIO shifts from.
        control = self._dma.pack_ctrl(size=2, bswap=True, inc_write=False, treq_sel=_MACHINE)
        self._dma.config(write=self._machine, ctrl=control)
        self._started_us = ticks_us()
        self._busy_us = _LATCH_US  # a reset may have cut a frame short

    def show(self, pixels: bytearray, palette: bytearray) -> None:
        """Start sending a picture: for each ring, 12 palette indexes clockwise from its zero mark."""
        board = self._board
        wire = self._wire
        self._wait_for_latch()
        total = _encode(wire, pixels, palette, board.ring_turns, board.rings, self._order)
        if total > self._allowed:
            _limit(wire, len(wire), total, self._allowed)
        self._dma.config(read=wire, count=len(wire) // 4, trigger=True)
        self._started_us = ticks_us()
        self._busy_us = self.frame_us

    def close(self) -> None:
        """Darken the LEDs and give back the DMA channel and the state machine, which Ctrl-C would not."""
        # Ctrl-C may have come between starting a frame and noting the time.
        sleep_us(self.frame_us)
        self.show(bytearray(self._board.rings * RING_LEDS), bytearray(3))
        self._wait_for_latch()
        self._dma.close()
        self._machine.active(0)
        rp2.PIO(0).remove_program(ws2812_pio.program)

    def _wait_for_latch(self) -> None:
        # DMA and PIO keep time whatever the CPU does, so the clock alone tells when a frame has latched.
        # The loop paces its frames, and so never waits here.
        since_us = ticks_diff(ticks_us(), self._started_us)
        if 0 <= since_us < self._busy_us:
            sleep_us(self._busy_us - since_us)
