"""From measurements to plain words. The limits here are reasoned, not yet tried on a real board."""

import statistics
from collections.abc import Iterator

from sungkaan_tools.device.install import OLDEST_MICROPYTHON
from sungkaan_tools.doctor.examination import PadReport, Report
from sungkaan_tools.layout.model import ADDRESS_STRAPS

_BARE_SHARE = 0.6  # of the middle pad's capacitance: below this there is only the sensor's own pin
_SHORTED_PF = 300
_LEAST_THRESHOLD = 4


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def place(sensor: tuple[int, int]) -> str:
    return f"0x{sensor[1]:02X} on I2C{sensor[0]}"


def _above_noise(pad: PadReport) -> int:
    return max(_LEAST_THRESHOLD, pad.noise * 3 // 2 + 2)


def suggested_threshold(pad: PadReport) -> int:
    """Clear of the noise and, once a touch has been measured, about half way down it."""
    above_noise = _above_noise(pad)
    if pad.touch_counts is not None and pad.touch_counts > above_noise:
        return min(255, max(above_noise, pad.touch_counts // 2))
    return min(255, max(above_noise, pad.threshold))


def problems(report: Report) -> list[str]:
    if report.micropython < OLDEST_MICROPYTHON:
        return [
            f"Outdated MicroPython: it is {dotted(report.micropython)}, and the firmware needs "
            f"{dotted(OLDEST_MICROPYTHON)}. Hold BOOTSEL as you plug the Pico in, then run 'sungkaan flash'."
        ]
    if report.firmware is None:
        return [f"The firmware is missing or will not load ({report.firmware_error}). Run 'sungkaan flash'."]
    typical_pf = statistics.median([pad.capacitance_pf for pad in report.pads] or [0])
    found, untouched = list(_sensor_problems(report)), []
    for pad in report.pads:
        if problem := _pad_problem(pad, typical_pf):
            found.append(problem)
        elif pad.touch_counts is not None and pad.touch_counts <= pad.threshold:
            untouched.append(repr(pad.name))
    if untouched:
        found.append(
            f"No touch seen: {', '.join(untouched)}. If you did touch one of these, check its wire and that "
            "it lies flat on the cover."
        )
    return found


def _sensor_problems(report: Report) -> Iterator[str]:
    strays = [found for found in report.found if found not in report.expected and found[1] in ADDRESS_STRAPS]
    for index, sensor in enumerate(report.expected):
        bus, address = sensor
        advice = f"Its ADDR pin must go to {ADDRESS_STRAPS[address]}."
        if index in report.failing:
            yield (
                f"Unsteady sensor: {place(sensor)} answers but will not keep running. Check its supply, and "
                "shorten or resolder SDA and SCL."
            )
        elif sensor in report.found:
            continue
        elif strays:
            stray = strays.pop(0)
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


def _pad_problem(pad: PadReport, typical_pf: float) -> str | None:
    name = f"{pad.name!r} (channel {pad.channel})"
    if pad.out_of_range or pad.capacitance_pf > _SHORTED_PF:
        return f"Stuck pad: {name} cannot be calibrated. Its wire may touch ground, a ring or a supply."
    if pad.stayed_down or (pad.was_down and pad.noise < pad.threshold):
        return (
            f"Stuck pad: {name} reads as touched. If no hand was on it, look for damp, a loose pad, or a "
            "wire that moves."
        )
    if pad.capacitance_pf < _BARE_SHARE * typical_pf:
        return (
            f"Broken pad wire: {name} measures {pad.capacitance_pf:.0f} pF, where most measure "
            f"{typical_pf:.0f}. Check the joints at both ends."
        )
    if pad.noise >= pad.threshold:
        cause = "a loose joint or an unearthed supply"
        if pad.lit_noise > 2 * pad.dark_noise:
            cause = "the LEDs, so move its wire away from theirs"
        remedy = f"Failing that, give it threshold = {suggested_threshold(pad)} in the layout"
        if pad.touch_counts is None:
            remedy += ", and check with --watch that a touch still goes deeper"
        elif pad.touch_counts <= _above_noise(pad):
            remedy = "No threshold will do, as no touch stood clear of the noise"
        return (
            f"Noisy pad: {name} wanders by {pad.noise} counts, and {pad.threshold} is a touch. "
            f"Suspect {cause}. {remedy}."
        )
    if pad.touch_counts is not None and _above_noise(pad) < pad.touch_counts <= pad.threshold:
        return (
            f"Weak pad: a touch moved {name} by only {pad.touch_counts} counts. Close any air gap under "
            f"the cover, or give it threshold = {suggested_threshold(pad)} in the layout."
        )
    return None
