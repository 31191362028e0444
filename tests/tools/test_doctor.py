import pytest

from sungkaan_tools.doctor.diagnosis import problems, suggested_threshold
from sungkaan_tools.doctor.examination import examine, watch
from sungkaan_tools.doctor.simulated import SimulatedRepl
from sungkaan_tools.layout import load_layout


@pytest.mark.parametrize(
    ("fault", "diagnosis"),
    [
        ("none", "Nothing is wrong"),
        ("missing-sensor", "Missing sensor: nothing answers at 0x5B on I2C0"),
        ("wrong-address", "Wrong address: a sensor answers at 0x5D on I2C0, not 0x5B"),
        ("broken-wire", "Broken pad wire: 'near 3'"),
        ("noisy-pad", "Noisy pad: 'near 3'"),
        ("stuck-pad", "Stuck pad: 'near 3'"),
        ("old-micropython", "Outdated MicroPython: it is 1.22.2"),
    ],
)
def test_it_names_the_fault_and_no_other(sungkaan, fault, diagnosis):
    code, output, _ = sungkaan("doctor", "--simulate", fault)
    (finding,) = output.split("Diagnosis")[1].split("\n- ")[1:]
    assert finding.startswith(diagnosis)
    assert code == (fault != "none")


def test_it_looks_on_the_second_bus_too(sungkaan):
    _, output, _ = sungkaan("doctor", "--simulate", "missing-sensor", "--layout", "round-12")
    assert "on I2C1" in output.split("Diagnosis")[1]


def examined(folder, fault="none"):
    repl = SimulatedRepl(load_layout("oval"), fault, str(folder))
    return repl, examine(repl, None, str(folder))


def test_noise_from_the_leds_is_told_apart_and_the_suggested_threshold_clears_it(tmp_path):
    _, report = examined(tmp_path, "noisy-pad")
    pad = report.pads[2]
    assert pad.dark_noise == 0
    assert pad.threshold < pad.lit_noise < suggested_threshold(pad)
    assert "Suspect the LEDs" in problems(report)[0]


def test_watching_finds_a_weak_pad_and_a_dead_one(tmp_path):
    repl, report = examined(tmp_path)
    for pad in range(24):
        repl.rig.press(pad, {0: 300, 1: 0, 5: 0}.get(pad, 1000))
        watch(repl, report)
        repl.rig.release(pad)
    weak, dead = problems(report)
    assert weak.startswith("Weak pad: a touch moved 'near 1'")
    assert dead.startswith("No touch seen: 'near 2', 'near 6'.")
    assert suggested_threshold(report.pads[0]) < report.pads[0].touch_counts


def test_watch_reports_each_pad_once_and_ends_on_time(sungkaan):
    _, output, _ = sungkaan("doctor", "--simulate", "noisy-pad", "--watch", 1)
    assert output.count("1 of 24 pads seen") == output.count("No touch seen") == 1


def test_it_shows_the_last_crash_alone(tmp_path):
    (tmp_path / "crash.log").write_text("--- sungkaan 0.1.0\nOldError\n--- sungkaan 0.1.0\nNewError\n")
    assert examined(tmp_path)[1].last_crash == "sungkaan 0.1.0\nNewError"
