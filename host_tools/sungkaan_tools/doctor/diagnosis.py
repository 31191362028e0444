"""From measurements to plain words. The limits here are reasoned, not yet tried on a real board."""

import statistics
from collections.abc import Iterator

from sungkaan.drivers import thresholds
from sungkaan_sim.wiring import ADULTS_FINGER_FF, HOVER_FF, LIGHT_FINGER_FF
from sungkaan_tools.device.install import OLDEST_MICROPYTHON
from sungkaan_tools.doctor.examination import PadReport, Report, chip_at
from sungkaan_tools.layout.pads import Sensor

_SMALL_SHARE = 0.88  # of the middle pad's capacitance. With its wire off a pad keeps 0.7 to 0.9 of its own.
_MOST_SUSPECTS = 3
_SHORTED_PF = 300
_LEAST_THRESHOLD = 4


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def place(sensor: tuple[int, int]) -> str:
    return f"0x{sensor[1]:02X} on I2C{sensor[0]}"


def _above_noise(pad: PadReport) -> int:
    return max(_LEAST_THRESHOLD, pad.noise * 3 // 2 + 2)


def suggested_threshold(pad: PadReport) -> int:
    """What the firmware would choose, but clear of the noise and, if it can be, short of a measured touch."""
    levels = bytearray(2)
    pad_ff = round(1000 * pad.capacitance_pf)
    thresholds.choose(
        levels, 0, thresholds.USUAL, 0, pad_ff, pad.resting, thresholds.LEAST_NOISE, pad.touch_percent
    )
    wanted = levels[0]
    if pad.touch_counts and pad.feels(pad.touch_counts):
        wanted = min(wanted, (pad.touch_counts - pad.noise) * 2 // 3)
    return min(255, max(_above_noise(pad), wanted))


def suspects(report: Report) -> list[PadReport]:
    """The few pads that are small enough to have lost their wire. A short wire looks the same, at rest."""
    pads = sorted((pad for pad in report.pads if not pad.is_contact), key=lambda pad: pad.capacitance_pf)
    typical_pf = statistics.median([pad.capacitance_pf for pad in pads] or [0])
    return [pad for pad in pads[:_MOST_SUSPECTS] if pad.capacitance_pf < _SMALL_SHARE * typical_pf]


def problems(report: Report) -> list[str]:
    if report.micropython < OLDEST_MICROPYTHON:
        return [
            f"Outdated MicroPython: it is {dotted(report.micropython)}, and the firmware needs "
            f"{dotted(OLDEST_MICROPYTHON)}. Hold BOOTSEL as you plug the Pico in, then run 'sungkaan flash'."
        ]
    if report.firmware is None:
        return [f"The firmware is missing or will not load ({report.firmware_error}). Run 'sungkaan flash'."]
    found = list(_sensor_problems(report))
    inverted = _inverted_sensors(report)
    found += [
        f"Wrong inputs: all of {place(report.expected[index])} read as touched. Check that the layout's "
        '\'inputs\' is "buttons" or "ttp223" to match, and that the modules have their 3V3.'
        for index in inverted
    ]
    sound = []
    for pad in report.pads:
        if pad.sensor in inverted:
            continue
        if problem := _stuck(pad) or _noisy(pad) or _unanswered(pad, report) or _weak(pad, report):
            found.append(problem)
        else:
            sound.append(pad)
    found += _threshold_problems([pad for pad in sound if not pad.is_contact], report.touch)
    if untouched := [
        pad for pad in sound if pad.touch_counts is not None and not pad.feels(pad.touch_counts)
    ]:
        found.append(
            f"No touch seen: {_names(untouched)}. If you did touch one of these, check its wire and that "
            "it lies flat on the cover."
        )
    return found


def _names(pads: list[PadReport]) -> str:
    return ", ".join(repr(pad.name) for pad in pads)


def _label(pad: PadReport) -> str:
    return f"{pad.name!r} (channel {pad.channel})"


def _sensor_problems(report: Report) -> Iterator[str]:
    strays = [found for found in report.found if found not in report.expected]
    for index, sensor in enumerate(report.expected):
        bus, address = sensor
        advice = _strap_advice(Sensor("", bus, address))
        stray = next((found for found in strays if chip_at(found[1]) == chip_at(address)), None)
        if index in report.failing:
            yield (
                f"Unsteady sensor: {place(sensor)} answers but will not keep running. Check its supply, and "
                "shorten or resolder SDA and SCL."
            )
        elif sensor in report.found:
            continue
        elif stray:
            strays.remove(stray)
            yield f"Wrong address: a sensor answers at {place(stray)}, not {place(sensor)}. {advice}"
        elif any(found[0] == bus for found in report.found):
            yield (
                f"Missing sensor: nothing answers at {place(sensor)}. Check its 3V3, GND, SDA and SCL wires. "
                f"{advice} Two sensors at one address look like one."
            )
        else:
            yield (
                f"Missing sensor: nothing answers at {place(sensor)}, or anywhere on that bus. Check 3V3 and "
                "GND, and that SDA and SCL are not swapped."
            )


def _strap_advice(sensor: Sensor) -> str:
    if sensor.chip == "mpr121":
        return f"Its ADDR pin must go to {sensor.address_strap}."
    return f"Its A0, A1 and A2 must go to {sensor.address_strap}, and RESET to 3V3."


def _inverted_sensors(report: Report) -> list[int]:
    stuck = [
        [pad.is_contact and pad.stayed_down for pad in report.pads if pad.sensor == index]
        for index in range(len(report.expected))
    ]
    return [index for index, pads in enumerate(stuck) if len(pads) > 1 and all(pads)]


def _stuck(pad: PadReport) -> str | None:
    if pad.is_contact and pad.stayed_down:
        return (
            f"Stuck pad: {_label(pad)} reads as touched. A button may be jammed or shorted. A TTP223 reads "
            "so when its wire is off, or when one of its solder jumpers is closed."
        )
    if pad.out_of_range or pad.capacitance_pf > _SHORTED_PF:
        return (
            f"Stuck pad: {_label(pad)} cannot be calibrated. Its wire may touch ground, a ring or a supply."
        )
    if pad.stayed_down or (pad.was_down and pad.noise < pad.threshold):
        return (
            f"Stuck pad: {_label(pad)} reads as touched. If no hand was on it, look for damp, a loose pad, "
            "or a wire that moves."
        )
    return None


def _noisy(pad: PadReport) -> str | None:
    if pad.noise <= thresholds.LEAST_NOISE or _above_noise(pad) <= pad.threshold:
        return None
    cause = "a loose joint or an unearthed supply"
    if pad.lit_noise > 2 * pad.dark_noise:
        cause = "the LEDs, so move its wire away from theirs"
    if pad.is_contact:
        return f"Noisy pad: {_label(pad)} goes on and off by itself. Suspect {cause}."
    if pad.touch_counts is not None and pad.touch_counts - pad.noise <= _above_noise(pad):
        remedy = "No threshold will do, as no touch stood clear of the noise"
    elif pad.is_stated:
        remedy = f"Failing that, give it threshold = {suggested_threshold(pad)} in the layout"
    else:
        remedy = f"Until then the firmware raises its threshold, to about {suggested_threshold(pad)}"
    if pad.touch_counts is None:
        remedy += ". Check with --watch that a touch still goes deeper"
    return (
        f"Noisy pad: {_label(pad)} wanders by {pad.noise} counts, and {pad.threshold} is a touch. "
        f"Suspect {cause}. {remedy}."
    )


def _unanswered(pad: PadReport, report: Report) -> str | None:
    if not pad.ignored_prompt or pad.feels(pad.touch_counts):
        return None
    if pad.answered_instead:
        return (
            f"Crossed wire: {pad.answered_instead!r} was felt when {_label(pad)} was asked for. If you "
            "touched the right one, run the wizard, which learns how the pads are wired."
        )
    advice = "If you did touch it, check the wire at both ends."
    if pad in suspects(report):
        size = f"measures only {pad.capacitance_pf:.0f} pF"
        return f"Broken pad wire: {_label(pad)} {size}, and felt nothing when it was asked for. {advice}"
    if any(other.feels(other.touch_counts) for other in report.pads):
        return f"Broken pad wire: {_label(pad)} felt nothing when it was asked for. {advice}"
    return None  # perhaps nobody was there


def _weak(pad: PadReport, report: Report) -> str | None:
    """The deepest reading had the noise on its side, so the shallowest is that much less."""
    touch = pad.touch_counts or 0
    if not pad.feels(touch) or (touch > pad.threshold and touch - pad.noise >= pad.threshold):
        return None
    remedy = f"give it threshold = {suggested_threshold(pad)} in the layout"
    if report.touch < thresholds.USUAL:
        remedy = f"raise touch in the menu, which is at {report.touch}"
    elif touch - pad.noise <= _above_noise(pad):
        remedy = "shorten its wire. No threshold will do"
    return (
        f"Weak pad: a touch moved {_label(pad)} by only {touch} counts over noise of {pad.noise}, and must "
        f"pass {pad.threshold}. Close any air gap under the cover, or {remedy}."
    )


def _hover(pad: PadReport) -> int:
    """Where a measured touch is weaker than a light finger should be, a hover is weaker too."""
    hover = pad.fall(HOVER_FF)
    if pad.touch_counts and pad.feels(pad.touch_counts):
        return min(hover, pad.touch_counts * HOVER_FF // LIGHT_FINGER_FF)
    return hover


def _threshold_problems(pads: list[PadReport], touch: int) -> Iterator[str]:
    """One finding for all the pads that share a cause."""
    remove = "Take 'threshold' out of the layout, and the firmware will work one out."
    if keen := [pad for pad in pads if _hover(pad) > pad.threshold]:
        remedy = remove
        if touch > thresholds.USUAL:
            remedy = f"Unless small children play, lower touch in the menu, which is at {touch}."
        yield f"Too sensitive: a finger 2 mm above the cover would tap {_some(keen, pads)}. {remedy}"
    untried = [pad for pad in pads if pad.is_stated and not pad.feels(pad.touch_counts)]
    if firm := [pad for pad in untried if pad.fall(ADULTS_FINGER_FF) <= pad.threshold]:
        yield f"Too firm: an adult's finger may not be felt on {_some(firm, pads)}. {remove}"


def _some(some: list[PadReport], pads: list[PadReport]) -> str:
    return _names(some) if len(some) <= 4 else f"{len(some)} of the {len(pads)} pads"
