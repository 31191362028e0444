"""An optional piezo. The PWM hardware makes each tone, so a frame only has to change the note."""

from machine import PWM, Pin

from sungkaan.compat import const

_HALF_DUTY = const(32768)
_IDLE_HZ = const(3000)


class Piezo:
    """With no pin it does nothing."""

    def __init__(self, pin: int | None) -> None:
        self._pin = pin
        self._pwm = None if pin is None else PWM(Pin(pin), freq=_IDLE_HZ, duty_u16=0)
        self._figure: tuple[int, ...] = ()
        self._next = 0
        self._left_ms = 0

    def is_playing(self) -> bool:
        return bool(self._figure)

    def has_begun(self) -> bool:
        """If so, any stall would hold the note for as long as it lasts."""
        return bool(self._figure) and self._next > 0

    def play(self, figure: tuple[int, ...]) -> None:
        """Start a figure of `ui.sounds` at the next `update`. Only a longer one cuts another short."""
        if self._pwm and len(figure) > len(self._figure):
            self._figure = figure
            self._next = self._left_ms = 0

    def update(self, elapsed_ms: int) -> None:
        """Call once a frame. A note lasts until the first frame after its time is up."""
        figure = self._figure
        if not figure:
            return
        self._left_ms -= elapsed_ms
        if self._left_ms > 0:
            return
        if self._next == len(figure):
            self.hush()
        else:
            self._sound(figure[self._next])
            self._left_ms = figure[self._next + 1]
            self._next += 2

    def hush(self) -> None:
        self._figure = ()
        self._sound(0)

    def close(self) -> None:
        """The PWM would sing on after Ctrl-C."""
        self.hush()
        if self._pwm and self._pin is not None:
            self._pwm.deinit()
            Pin(self._pin, Pin.OUT, value=0)  # a stopped PWM may leave the pin high
            self._pwm = None

    def _sound(self, hertz: int) -> None:
        if self._pwm:
            if hertz:
                self._pwm.freq(hertz)
            self._pwm.duty_u16(_HALF_DUTY if hertz else 0)
