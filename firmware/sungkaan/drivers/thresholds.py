"""How far a pad's reading must fall to be a touch, and how far it must come back to be a release.

A reading is a fixed charge over the capacitance, so one finger moves a small pad's further than a large
pad's. The sensitivities are therefore stated in femtofarads, and turned into counts for each pad.
"""

from sungkaan.compat import const

USUAL = const(3)
KEENEST = const(5)
LEAST_NOISE = const(2)  # counts from peak to peak, which are allowed for even on a pad that seems still

# For sensitivity 1 to 5: the lightest finger that must be felt, and the nearest that must count as lifted.
# An adult's finger adds 1,100 or more, a light one 600, a small child's 400, and one that hovers 270.
_FELT_FF = const((1050, 800, 580, 480, 390))
_LIFTED_FF = const((600, 400, 280, 220, 140))
_STATED_QUARTERS = const(b"\x08\x06\x04\x03\x02")


def fall(finger_ff: int, pad_ff: int, resting: int) -> int:
    """The whole counts that a finger takes off a pad's resting reading."""
    return resting * finger_ff // (pad_ff + finger_ff)


def choose(
    levels: bytearray,
    channel: int,
    sensitivity: int,
    stated: int,
    pad_ff: int,
    resting: int,
    noise: int,
    percent: int = 100,
) -> None:
    """Set the channel's pair of `levels`: a fall above the first is a touch, and below the second a release.

    `stated` is the layout's threshold, or 0 if it leaves that to us. `percent` is how much more a finger
    adds on this board than through acrylic.
    """
    felt = fall(_FELT_FF[sensitivity - 1] * percent // 100, pad_ff, resting)
    if stated:
        touch = max(3, stated * _STATED_QUARTERS[sensitivity - 1] // 4)
        touch = min(touch, max(stated, felt - 1), 255)  # a firmer setting never shuts out an adult
        release = (touch + 1) // 2
    else:
        hover = fall(_LIFTED_FF[sensitivity - 1] * percent // 100, pad_ff, resting) + 1
        lifted = hover + noise  # the baseline rides on the noise's peaks, so noise only ever adds to a fall
        down = max((hover + felt) // 2, lifted + noise + 1)  # so far above that noise cannot cross both
        # Where there is no room for all, first no ghost taps, then the light finger, and then the hover.
        touch = min(max(min(down, felt) - 1, noise + noise // 2 + 1), 255)
        release = min(lifted + 1, touch)
    levels[2 * channel] = touch
    levels[2 * channel + 1] = release
