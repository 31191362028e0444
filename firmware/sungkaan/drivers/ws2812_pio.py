"""The WS2812 waveform. `asm_pio` supplies the instruction names, so the checkers cannot see them."""

# ruff: noqa: F821
# mypy: ignore-errors

import rp2

# 20 cycles a bit: high for 328 or 721 ns of 1,311. With the divider's jitter that is inside the data sheets
# of the old and the new WS2812B, the SK6812 and the SK6812MINI-E (docs/performance.md).
CLOCK_HZ = 15_250_000


@rp2.asm_pio(sideset_init=rp2.PIO.OUT_LOW, out_shiftdir=rp2.PIO.SHIFT_LEFT, autopull=True, pull_thresh=32)
def program() -> None:
    wrap_target()
    label("bit")
    out(x, 1).side(0).delay(8)  # with no data it stalls here, low, and the LEDs latch
    jmp(not_x, "zero").side(1).delay(4)
    jmp("bit").side(1).delay(5)
    label("zero")
    nop().side(0).delay(5)
    wrap()
