"""`time`, on the virtual clock."""

from sungkaan_sim.pico import Pico

_PERIOD = 1 << 30


def ticks_us() -> int:
    return Pico.current.now_us % _PERIOD


def ticks_ms() -> int:
    return Pico.current.now_us // 1000 % _PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def sleep_us(delay_us: int) -> None:
    Pico.current.pass_time(max(0, delay_us))


def sleep_ms(delay_ms: int) -> None:
    sleep_us(delay_ms * 1000)
