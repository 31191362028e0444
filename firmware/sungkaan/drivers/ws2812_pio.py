"""The WS2812 waveform. `asm_pio` supplies the instruction names, so the checkers cannot see them."""

# ruff: noqa: F821
# mypy: ignore-errors

import rp2

# 15 cycles a bit: high for 333 or 667 ns of 1250, which suits old and new WS2812B and SK6812 alike.
CLOCK_HZ = 12_000_000


@rp2.asm_pio(sideset_init=rp2.PIO.OUT_LOW, out_shiftdir=rp2.PIO.SHIFT_LEFT, autopull=True, pull_thresh=32)
def program() -> None:
    wrap_target()
    label("bit")
    out(x, 1).side(0).delay(6)  # with no data it stalls here, low, and the LEDs latch
    jmp(not_x, "zero").side(1).delay(3)
    jmp("bit").side(1).delay(3)
    label("zero")
    nop().side(0).delay(3)
    wrap()
