"""The page's sentences about a board's state. The page fills in {pad} and {sensors} from the layout."""

from sungkaan.model.settings import ADAPTIVE, PERSON
from sungkaan_sim.web import lesson_words
from sungkaan_sim.web.follower import Facts

_NO_TABLE = {
    "silent": (
        "The board does not answer",
        "Check its cable. This page carries on when the board plays again.",
    ),
    "stranger": ("Another board is plugged in", "Run “sungkaan watch” again to follow it."),
    "starting": ("Starting…", ""),
    "crashed": (
        "The firmware has crashed",
        "The crash log says where. If the board does not start again by itself, unplug it and plug it in.",
    ),
}
_WIZARD = {
    "walk": ("Self-test: the LEDs", "One dot walks along the chain. Touch any pad to go on."),
    "test": (
        "Self-test: the pads",
        "Each pad should light its own ring, in green. Hold a pit for 3 seconds for the wizard, or undo to "
        "reset the settings.",
    ),
    "turn panel": (
        "Wizard: how the panel is wired",
        "Tap any pad until each white dot is at its triangle, with red, green and blue clockwise from it. "
        "Then hold a pad for 3 seconds.",
    ),
    "check panel": ("Wizard: done", "Tap menu to save. To correct a pad, hold it for 3 seconds."),
    "learn pads": (
        "Wizard: which pad is which",
        "Tap {pad}. After a slip, hold that pad for 3 seconds to go back to it.",
    ),
    "turn rings": (
        "Wizard: turn the rings",
        "Tap a ring until its white dot is at its triangle. Undo reverses it, hint copies it to all, and "
        "menu saves.",
    ),
}
_REFUSALS = {
    "unused": "This game does not use that pit.",
    "store": "Sow from a house, not from a {store}.",
    "burnt": "That house is burnt for this round.",
    "computer": "That house is the computer's.",
    "not your turn": "That house is another player's.",
    "empty": "That house is empty.",
    "forbidden": "The rules forbid that house this turn.",
    "nothing to undo": "There is nothing to undo.",
    "no hints": "You have no hints left.",
    "nobody to hint": "A hint is for a person whose turn it is.",
    "sleeve": "Touch one pad at a time.",
    "not offered": "That pad sets nothing for this game.",
    "not lit": "Tap the green house.",
    "cannot load": "The board could not load that. Your game is as it was.",
}
_ENDINGS = {
    "empty": "All the houses are empty.",
    "row": "A row is empty.",
    "burnt": "The loser cannot fill a house.",
    "rounds": "That was the last round.",
    "few": "Too few stones are left.",
    "quiet": "Nobody has captured for too long.",
    "decided": "Nobody can catch the leader.",
    "repeated": "The same position came round again.",
    "majority": "One player has more than half the stones.",
    "starved": "A player has no stones and cannot be fed.",
    "stopped": "The players agreed to stop.",
}
_ARMED = {
    "new game": "This gives up the game in play. Wait a moment, then tap new game again.",
    "stop": "This ends the game and scores it. Wait a moment, then tap stop again.",
}


def headline(state: Facts) -> tuple[str, str]:
    """What is happening, and what to do about it."""
    if state["screen"] in _NO_TABLE:
        return _NO_TABLE[state["screen"]]
    if "wizard" in state:
        return _WIZARD[state["wizard"]["stage"]]
    if state["asleep"]:
        return "Asleep", "Touch any pad to wake the board."
    status, advice = (
        _screen(state) if "game" in state else (state["screen"].capitalize(), state.get("advice", ""))
    )
    if "refusal" in state:
        store = state.get("game", {}).get("store", "store")
        advice = _REFUSALS.get(state["refusal"], "Not that one.").format(store=store)
    return status, advice


def faults(state: Facts) -> list[str]:
    sentences = {
        "crashes": "The firmware crashed. The crash log has the traceback.",
        "saves_failing": "Saving failed. The game goes on, but would not outlast a power cut.",
        "missing_sensors": "No answer from touch sensor {sensors}.",
    }
    return [sentence for key, sentence in sentences.items() if state.get(key)]


def notes(state: Facts) -> list[str]:
    """What is worth knowing besides the counts."""
    sentences = []
    goes_on = "winners" not in state
    if "standing" in state and goes_on and "round_winners" not in state:
        sentences.append(f"Round {state['rounds_played'] + 1}. {_standing(state)}")
    if "rounds_left" in state and goes_on:
        sentences.append(f"{count(state['rounds_left'], 'round')} left unless somebody captures.")
    for player in state.get("choosing", []):
        if state["hints_left"][player] is not None and state["seats"][player] == PERSON:
            sentences.append(f"{name(state, player)} has {count(state['hints_left'][player], 'hint')} left.")
    return sentences


def menu_value(item: str, state: Facts) -> str:
    value = state["menu"][item]
    if item == "game":
        return str(state["game"]["title"])
    if isinstance(value, bool):
        return "on" if value else "off"
    return "" if value is None else str(value)


def name(state: Facts, player: int) -> str:
    seat = state["seats"][player]
    if seat == PERSON:
        return f"Player {player + 1}"
    return f"Computer {player + 1} ({'adaptive' if seat == ADAPTIVE else f'level {seat}'})"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _screen(state: Facts) -> tuple[str, str]:
    if "menu" in state:
        return "Menu", _menu_advice(state)
    if "lesson" in state:
        return lesson_words.headline(state)
    if state["moving"]:
        return "Sowing…", "Any tap skips ahead."
    if "round_winners" in state:
        status = _result(state, state["round_winners"], "wins the round", "share the round")
        return status, f"{_scores(state)} Tap any pit to go on."
    if "winners" in state:
        rematch = (
            "Tap it again for a rematch." if state["awaits_rematch"] else "For a rematch, tap a pit twice."
        )
        advice = f"{_ENDINGS.get(state['ending'], '')} {_scores(state)} {rematch}"
        return _result(state, state["winners"], "wins", "share the win"), advice.strip()
    if state["shows_standing"]:
        return "The match so far", _standing(state)
    return _turn(state), _turn_advice(state)


def _menu_advice(state: Facts) -> str:
    if "armed" in state:
        return _ARMED[state["armed"]]
    if state["touch_on_trial"]:
        return "Tap any pad to keep this touch setting. If none is felt, the old one comes back."
    return "Tap a setting to step it. Then tap new game to start, or menu to go back."


def _turn(state: Facts) -> str:
    thinking, choosing = state.get("thinking"), state["choosing"]
    if thinking is not None:
        who = name(state, thinking)
        return f"Finding a hint for {who}…" if state["seats"][thinking] == PERSON else f"{who} is thinking…"
    return f"{name(state, choosing[0])} to move" if len(choosing) == 1 else "Both players choose"


def _turn_advice(state: Facts) -> str:
    choosing = sorted(state["choosing"], key=lambda player: state["seats"][player] != PERSON)
    people = [player for player in choosing if state["seats"][player] == PERSON]
    for player in people or choosing:
        house = state["chosen"][player]
        if house is None:
            continue
        if not people:
            return f"{name(state, player)} chooses house {house + 1}."
        if house == state["hinted"][player]:
            return f"The hint is house {house + 1}. Tap it to sow it, or choose another."
        return f"{name(state, player)} has chosen house {house + 1}. Tap it again to sow it."
    if not people:
        return "Wait for the computer's move."
    advice = (
        "Tap a house to sow it." if state["one_tap"] else "Tap a house to choose it, and again to sow it."
    )
    return advice + (" New to the game? Tap the green ring for lessons." if state["offers_lessons"] else "")


def _result(state: Facts, winners: list[int], alone: str, together: str) -> str:
    *others, last = (name(state, player) for player in winners)
    return f"{', '.join(others)} and {last} {together}" if others else f"{last} {alone}"


def _scores(state: Facts) -> str:
    holes = state["game"]["holes"]
    stores = state["pits"][holes :: holes + 1]
    return (
        f"The score is {stores[0]} to {stores[1]}."
        if len(stores) == 2
        else f"The best score is {max(stores)}."
    )


def _standing(state: Facts) -> str:
    owned = (f"{name(state, player)} with {stones}" for player, stones in enumerate(state["standing"]))
    return f"The round began: {', '.join(owned)}."
