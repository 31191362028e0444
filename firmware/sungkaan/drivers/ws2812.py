"""The LED chain: turns a picture into wire bytes, limits their current, and sends them by DMA."""

# Viper refuses `-> None`, so its procedures are declared to return an object.
# mypy: disable-error-code="return"

from time import sleep_us, ticks_diff, ticks_us  # type: ignore[attr-defined]

import rp2
from machine import Pin

from sungkaan.board import RING_LEDS, Board
from sungkaan.compat import const, micropython, ptr8, ptr16
from sungkaan.drivers import ws2812_pio
from sungkaan.drivers.ws2812_limit import Limiter

_WORD_US = const(42)
_LATCH_US = const(320)  # WS2812B-V5 needs 280
_SOFT_START_US = const(50_000)  # for the switched supply to rise, and the LEDs to reset
_MACHINE = const(0)  # on PIO 0 this is also its DREQ number, on both RP2040 and RP2350


@micropython.viper
def _encode(
    wire: ptr8, pixels: ptr8, palette: ptr8, turns: ptr8, places: ptr16, rings: int, order: ptr8
) -> object:
    """`order` is where R, G and B go, then bytes per LED."""
    hours = int(RING_LEDS)
    red = order[0]
    green = order[1]
    blue = order[2]
    size = order[3]
    led = ring = 0
    while ring < rings:
        hour = turns[ring]
        stride = hours - 1 if hour >= hours else 1
        first = led
        end = first + hours
        while led < end:
            if hour >= hours:
                hour -= hours
            ink = pixels[first + hour] * 3
            out = places[led] * size
            wire[out + red] = palette[ink]
            wire[out + green] = palette[ink + 1]
            wire[out + blue] = palette[ink + 2]
            hour += stride
            led += 1
        ring += 1


@micropython.viper
def _darken(wire: ptr8, length: int) -> object:
    while length:
        length -= 1
        wire[length] = 0


class LedChain:
    """`wire` holds the bytes of the last frame."""

    def __init__(self, board: Board) -> None:
        order = board.led_order
        self._board = board
        self._order = bytes((order.index("R"), order.index("G"), order.index("B"), len(order)))
        self._places = board.led_places
        self._limiter = Limiter(board.light_sum(), board.least_lit)
        words = (board.leds * len(order) + 3) // 4  # DMA sends whole words, and the chain drops what is over
        self.wire = bytearray(4 * words)
        self.frame_us = words * _WORD_US + _LATCH_US
        self._dma = rp2.DMA()
        self._machine = rp2.StateMachine(
            _MACHINE, ws2812_pio.program, freq=ws2812_pio.CLOCK_HZ, sideset_base=Pin(board.led_pin)
        )
        self._machine.active(1)
        # The swap puts each word's first byte where the PIO shifts from.
        control = self._dma.pack_ctrl(size=2, bswap=True, inc_write=False, treq_sel=_MACHINE)
        self._dma.config(write=self._machine, ctrl=control)
        self._started_us = ticks_us()
        self._busy_us = _LATCH_US  # a reset may have cut a frame short
        self._switch = None
        self._is_powered = self._is_ready = True
        if board.led_switch_pin is not None:
            self._switch = Pin(board.led_switch_pin, Pin.OUT, value=1)  # only now that the data line is low
            self._is_ready = False

    def set_powered(self, on: bool) -> None:
        """Work the switch on the LEDs' supply. A board without one is always powered."""
        if self._switch is None or on == self._is_powered:
            return
        self._wait_for_latch()  # data would feed unpowered LEDs through their input's diode
        self._is_powered = on
        self._is_ready = False
        self._switch.value(on)
        self._started_us = ticks_us()
        self._busy_us = 0
        if not on:
            _darken(self.wire, len(self.wire))

    def is_ready(self) -> bool:
        """Whether frames go out: the LEDs are powered, and their supply has had time to rise."""
        if self._is_powered and not self._is_ready:
            self._is_ready = not 0 <= ticks_diff(ticks_us(), self._started_us) < _SOFT_START_US
        return self._is_ready

    def show(self, pixels: bytearray, palette: bytearray) -> None:
        """Start sending a picture: for each ring, its palette indexes clockwise from its zero mark."""
        if self.is_ready():
            board = self._board
            fitted = self._limiter.fit(pixels, palette)
            self._wait_for_latch()
            if board.led_places is not self._places:  # the wizard has moved the dots to other LEDs
                self._places = board.led_places
                _darken(self.wire, len(self.wire))
            _encode(self.wire, pixels, fitted, board.ring_turns, self._places, board.rings, self._order)
            self._send()

    def close(self) -> None:
        """Darken the LEDs and give back the DMA channel and the state machine, which Ctrl-C would not."""
        # Ctrl-C may have come between starting a frame and noting the time.
        sleep_us(self.frame_us)
        if self._switch is None:
            _darken(self.wire, len(self.wire))
            self._send()
            self._wait_for_latch()
        else:
            self._switch.value(0)
            self._is_powered = self._is_ready = False
        self._dma.close()
        self._machine.active(0)
        rp2.PIO(0).remove_program(ws2812_pio.program)

    def _send(self) -> None:
        self._dma.config(read=self.wire, count=len(self.wire) // 4, trigger=True)
        self._started_us = ticks_us()
        self._busy_us = self.frame_us

    def _wait_for_latch(self) -> None:
        # DMA and PIO keep time whatever the CPU does, so the clock alone tells when a frame has latched.
        # The loop paces its frames, and so never waits here.
        since_us = ticks_diff(ticks_us(), self._started_us)
        if 0 <= since_us < self._busy_us:
            sleep_us(self._busy_us - since_us)
