import json
import shutil

import pytest

from boards import DATA
from sungkaan.drivers.files import seal, unseal
from sungkaan.model.settings import ADAPTIVE, OWN_RULES, RULE_SETS
from sungkaan.rules import Setup
from sungkaan.rules.options import HOUSE_RULES
from sungkaan.settings import Settings
from sungkaan.storage import fields
from sungkaan_tools.device.setting_words import CHOICES, SETTINGS


@pytest.fixture
def settings(sungkaan, tmp_path):
    """Runs the command on a folder, and gives what it shows."""

    def run(*words):
        code, out, error = sungkaan("settings", "--saves", tmp_path, "--json", *words)
        assert code == 0, error
        return json.loads(out)

    return run


def stored(folder):
    return Settings.from_bytes(unseal((folder / "settings.sav").read_bytes()))


def test_every_value_of_every_setting_is_stored_and_copied():
    for name, choices in CHOICES.items():
        for value in (choices[0], choices[1], choices[-1]):
            settings = Settings()
            setattr(settings, name, value)
            assert vars(Settings.from_bytes(settings.to_bytes())) == vars(settings) == vars(settings.copy())
    assert {*CHOICES, "seats", "bookmarks", "filing"} == {name for name in vars(Settings()) if name[0] != "_"}


def test_unknown_fields_are_kept_and_absent_or_unknown_values_take_their_defaults():
    later = {
        "speed": 9,
        "light": 2,
        "preview": 1,
        "colour": "teal",
        "clock": {"ms": 5},
        "odd": (ord("z"), b"?"),
    }
    settings = Settings.from_bytes(fields.pack(later))
    assert (settings.speed, settings.light, settings.preview, settings.sound) == (3, 2, "handful", True)
    kept = fields.unpack(settings.copy().to_bytes())[0]
    assert [kept[name] for name in ("colour", "clock", "odd")] == ["teal", {"ms": 5}, (ord("z"), b"?")]


def test_the_sets_of_house_rules_are_playable_and_all_different():
    settings, setups = Settings(), []
    settings.hantuk = "both"
    for settings.rules in RULE_SETS:
        setup = Setup(match=True, **settings.house_rules())
        assert setup not in setups and setup.rounds == 3
        setups.append(setup)
    for rule, values in HOUSE_RULES:
        assert set(CHOICES[rule]) == set(values) | ({0} if rule == "rounds" else set())


def test_the_command_reaches_every_setting_and_takes_back_what_it_shows(settings, tmp_path):
    assert {setting.attribute for setting in SETTINGS.values()} == {*CHOICES, "seats"}
    assert settings()["hints"] == "unlimited" and not list(tmp_path.iterdir())
    shown = settings(
        "seats = Person, 3,adaptive", "SOUND=no", "hints=2", "preview=path", "one_tap=on", "saka=no"
    )
    kept = stored(tmp_path)
    assert (list(kept.seats[:4]), kept.sound, kept.hints) == ([0, 3, ADAPTIVE, 0], False, 2)
    assert (kept.preview, kept.one_tap, kept.house_rules()) == ("path", True, {"saka": False, "rounds": 3})
    assert settings("--reset") != shown
    assert settings(*(f"{name}={value}" for name, value in shown.items())) == shown


def test_a_house_rule_selects_the_familys_own_set_and_never_loses_it(settings):
    def rules(*words):
        shown = settings(*words)
        return shown["rules"], {rule: shown[rule] for rule in OWN_RULES if shown[rule] != "usual"}

    assert rules("rules=quick-end", "rounds=5") == ("quick-end", {"ending": "row"})
    assert rules("saka=no") == ("own", {"ending": "row", "saka": "no"})
    assert rules("rules=usual") == ("usual", {})
    assert rules("ending=usual") == ("own", {"saka": "no"})


def test_format_1_is_shown_and_a_reset_keeps_progress(settings, tmp_path):
    shutil.copy(DATA / "format-1/settings.sav", tmp_path)
    shown = settings("puzzle=7")
    assert (shown["touch"], shown["seats"], shown["played"]) == (4, "person,person,person,4", "yes")
    shown = settings("--reset", "light=1")
    assert [shown[name] for name in ("touch", "light", "played", "puzzle")] == [3, 1, "yes", 7]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("touch=6", "touch must be 1 to 5, not '6'"),
        ("touch=", "touch must be 1 to 5"),
        ("tuoch=3", "did you mean touch?"),
        ("sound", "write sound=VALUE, where the value is on or off"),
        ("hints=-1", "off, unlimited or 1 to 254"),
        ("rounds=100", "unlimited or 1 to 99"),
        ("seats=7", "person,3,adaptive"),
        ("seats=" + "1," * 13, "at most 12"),
        ("light=1 light=2", "given twice"),
        ("rules=congkak saka=yes", "belongs to rules=own"),
    ],
)
def test_a_bad_change_stops_them_all(sungkaan, tmp_path, words, complaint):
    code, _, error = sungkaan("settings", "--saves", tmp_path, "speed=1", *words.split())
    assert code == 2 and complaint in error and not list(tmp_path.iterdir())


def test_damaged_settings_are_only_replaced_by_a_reset_which_keeps_them(sungkaan, settings, tmp_path):
    damaged = seal(Settings().to_bytes())[:-1]
    (tmp_path / "settings.sav").write_bytes(damaged)
    assert "--reset" in sungkaan("settings", "--saves", tmp_path, "speed=1")[2]
    assert settings("--reset") == settings()
    assert (tmp_path / "settings.sav.aside1").read_bytes() == damaged


def test_folders_that_are_not_there(sungkaan, tmp_path):
    (tmp_path / "file").touch()
    for name, cause in (("none", "no folder"), ("x" * 300, "too long"), ("file", "not a folder")):
        code, _, error = sungkaan("settings", "--saves", tmp_path / name)
        assert code == 2 and cause in error


def test_bookmarks_outlast_a_reset_and_go_with_the_lessons(settings, tmp_path):
    shutil.copy(DATA / "format-2/settings-with-bookmarks.sav", tmp_path / "settings.sav")
    settings("--reset")
    assert stored(tmp_path).bookmarks == {"kara": 3, "puzzles": "saka", "puzzles no-saka": 12}
    settings("played=no", "lessons=0", "puzzle=0")
    assert stored(tmp_path).bookmarks is None
