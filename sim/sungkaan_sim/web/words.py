"""Chooses the page's sentences for a board's state. The page fills in {pad} and {sensors} from the layout."""

from collections.abc import Iterable, Sequence

from sungkaan.model.settings import ADAPTIVE, PERSON
from sungkaan.rules import GAMES, Setup
from sungkaan_sim.language import Language
from sungkaan_sim.language.rules import named_rules
from sungkaan_sim.web.follower import Facts

_WITHOUT_A_GAME = ("silent", "stranger", "starting", "crashed")
_FAULTS = ("crashes", "saves_failing", "missing_sensors")
_MOST_SCORES = 3


def seat_names(seats: Sequence[int], language: Language) -> list[str]:
    keys = {PERSON: "person", ADAPTIVE: "adaptive"}
    return [
        language.say("names", keys.get(seat, "computer"), number=number, level=seat)
        for number, seat in enumerate(seats, 1)
    ]


def store_word(english: str, language: Language) -> str:
    return language.say("names", english) if language.has("names", english) else english


def listed(names: Sequence[str], language: Language) -> str:
    *others, last = names
    return language.say("names", "several", others=", ".join(others), last=last) if others else last


def setup_in(state: Facts) -> Setup | None:
    """None if it shows no game, or has been flashed with one that this computer's copy lacks."""
    options = state.get("game", {}).get("setup", {"game": None})
    return Setup(**options) if options.get("game", GAMES[0]) in GAMES else None


class Words:
    """`news` tells how the game came to be on the board, until somebody moves."""

    def __init__(self, state: Facts, language: Language, news: str = "") -> None:
        self.names = seat_names(state.get("seats", []), language)
        self.store = store_word(state.get("game", {}).get("store", "store"), language)
        self.setup = setup_in(state)
        self._state, self._language, self._say, self._news = state, language, language.say, news

    def headline(self) -> tuple[str, str]:
        """What is happening, and what to do about it."""
        state, say = self._state, self._say
        if state["screen"] in _WITHOUT_A_GAME or "wizard" in state or state["asleep"]:
            key = state.get("wizard", {}).get("stage", "asleep" if state.get("asleep") else state["screen"])
            return say("status", key), say("advice", key, pad="{pad}")
        if "game" not in state:  # somebody's own screen
            return state["screen"].capitalize(), state.get("advice", "")
        if "menu" in state:
            key = state.get("armed", "touch" if state["touch_on_trial"] else "menu")
            return say("status", "menu", game=state["game"]["title"]), say("advice", key)
        if "lesson" in state:
            return self._lesson(state["lesson"])
        if state["moving"]:
            return say("status", "sowing"), say("advice", "sowing")
        status, *advice = self._at_rest()
        way_back = say("advice", "bring-back") if state.get("can_bring_back") else ""
        return status, _joined(self._news, *advice, way_back)

    def refusal(self, reason: str) -> str:
        key = reason if self._language.has("refusals", reason) else "other"
        movers = [self.names[player] for player in self._state.get("choosing", [])]
        if key == "not your turn" and not movers:
            key = "other"
        return self._say("refusals", key, store=self.store, name=", ".join(movers))

    def faults(self) -> list[str]:
        return [self._say("faults", key, sensors="{sensors}") for key in _FAULTS if self._state.get(key)]

    def notes(self) -> list[str]:
        """What is worth knowing besides the counts."""
        state, setup, say, sentences = self._state, self.setup, self._say, []
        if "winners" in state or state["screen"] != "play":
            return []
        if "standing" in state and "round_winners" not in state:
            number, most = state["rounds_played"] + 1, state["game"]["setup"].get("rounds")
            place = say("notes", "round-of" if most else "round", number=number, of=most)
            sentences.append(_joined(place, self._standing()))
        if "rounds_left" in state:
            sentences.append(say("notes", "quiet", count=state["rounds_left"]))
        for player in self._people():
            if state["hints_left"][player] is not None:
                sentences.append(
                    say("notes", "hints", name=self.names[player], count=state["hints_left"][player])
                )
        if sum(state["hints_left"][player] != 0 for player in self._people()) > 1:
            sentences.append(say("notes", "whose-hint", store=self.store))
        if setup and (setup.match or setup.variant.stops) and state["moves"]:
            sentences.append(say("notes", "stop"))
        return sentences

    def menu_value(self, item: str) -> str:
        value = self._state["menu"][item]
        if item == "game":
            return str(self._state["game"]["title"])
        if item == "rules":
            return str(self._language.words["rule_sets"].get(value, value))
        if isinstance(value, bool):
            return self._say("names", "on" if value else "off")
        return "" if value is None else str(value)

    def result(self) -> str:
        """Of the game, or of a match's round."""
        key = "winners" if "winners" in self._state else "round_winners"
        names = [self.names[player] for player in self._state[key]]
        return self._say("status", key, names=listed(names, self._language), count=len(names))

    def house(self, pit: int, mover: int) -> str:
        owner, house = divmod(pit, self._state["game"]["holes"] + 1)
        key = "own-house" if owner == mover else "other-house"
        return self._say("names", key, name=self.names[owner], house=house + 1)

    def _at_rest(self) -> list[str]:
        """The status, and then the advice."""
        state, say = self._state, self._say
        if "round_winners" in state:
            return [self.result(), self._scores(), say("advice", "next-round")]
        if "winners" in state:
            why = say("endings", state["ending"]) if self._language.has("endings", state["ending"]) else ""
            rematch = say("advice", "rematch-again" if state["awaits_rematch"] else "rematch")
            return [self.result(), why, self._scores(), rematch]
        if state["shows_standing"]:
            return [say("status", "standing"), self._standing()]
        return [self._turn(), *self._turn_advice()]

    def _people(self) -> list[int]:
        return [player for player in self._state["choosing"] if self._state["seats"][player] == PERSON]

    def _turn(self) -> str:
        thinking, choosing = self._state.get("thinking"), self._state["choosing"]
        if thinking is not None:
            key = "hinting" if self._state["seats"][thinking] == PERSON else "thinking"
            return self._say("status", key, name=self.names[thinking])
        return self._say("status", "turn" if len(choosing) == 1 else "both", name=self.names[choosing[0]])

    def _turn_advice(self) -> list[str]:
        state, people, sentences = self._state, self._people(), []
        for player in people or state["choosing"]:
            if (house := state["chosen"][player]) is not None:
                key = "hinted" if house == state["hinted"][player] else "chosen"
                blanks = {"name": self.names[player], "house": house + 1}
                sentences.append(self._say("advice", key if people else "computer-chooses", **blanks))
        keys = ["one-tap" if state["one_tap"] else "choose", *["lessons"] * state["offers_lessons"]]
        return sentences or [self._say("advice", key) for key in (keys if people else ["wait"])]

    def _scores(self) -> str:
        holes = self._state["game"]["holes"]
        stores = list(enumerate(self._state["pits"][holes :: holes + 1]))
        best = sorted(stores, key=lambda store: -store[1])[:_MOST_SCORES]
        return self._say(
            "advice", "score" if len(best) == len(stores) else "best-scores", scores=self._held(best)
        )

    def _standing(self) -> str:
        return self._say("advice", "began", scores=self._held(enumerate(self._state["standing"])))

    def _held(self, stores: Iterable[tuple[int, int]]) -> str:
        return ", ".join(
            self._say("names", "holding", name=self.names[player], stones=stones) for player, stones in stores
        )

    def _lesson(self, lesson: Facts) -> tuple[str, str]:
        say, book, topic = self._say, self._state["screen"], lesson["topic"]
        if topic is None:
            return say("status", f"next-{book}"), say("advice", "preparing")
        if lesson["state"] == "finished":
            return say("status", f"last-{book}"), say("advice", "finished")
        step, house = "", lesson["house"]
        if house is not None:
            step = say(
                "advice", "green-again" if self._state["chosen"][0] == house else "green", house=house + 1
            )
        title = say("topics", topic) if self._language.has("topics", topic) else topic
        status = say("status", book, number=lesson["number"], of=lesson["of"], topic=title)
        if book == "lesson":
            return status, _joined(self._rule(topic), step)
        if lesson["state"] != "asking":
            return status, say("advice", lesson["state"])
        return status, _joined(
            say("advice", "goal", goal=lesson["goal"]), step or say("advice", "puzzle-pads")
        )

    def _rule(self, topic: str) -> str:
        """Each game eats at its own counts, so that lesson quotes the game's own rule."""
        rules = named_rules(self.setup, self._language.words) if self.setup and topic == "eating" else {}
        usual = self._say("lessons", topic, store=self.store) if self._language.has("lessons", topic) else ""
        return rules.get("eat") or rules.get("take") or usual


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
