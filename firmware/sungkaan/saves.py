"""Released names. The board itself uses `sungkaan.storage.store`."""

from sungkaan.game import Game, whole
from sungkaan.model import settings as model
from sungkaan.model.session import Session
from sungkaan.settings import Settings
from sungkaan.storage import archive, game_files, opening
from sungkaan.storage import store as s

GAME, SETTINGS, CALIBRATION = game_files.GAME, s.SETTINGS, s.CALIBRATION
CRASH_LOG, CRASH_LOG_BYTES, RECORDS_KEPT = s.CRASH_LOG, s.CRASH_LOG_BYTES, archive.RECORDS_KEPT


class Saves(s.Store):
    """A store that loads and saves at once, when it is told to."""

    tries_for_room = 0

    def load_settings(self) -> model.Settings:
        return opening.open_settings(self, Settings())

    def save_settings(self, settings: model.Settings) -> None:
        self.write(s.SETTINGS_PART, lambda: self.files.write(SETTINGS, s.seal(s.settings_bytes(settings))))

    def load_game(self) -> Game | None:
        saved = opening.find_games(self, Game)
        return whole(saved) if saved else None

    def save_game(self, game: Game) -> None:
        for filing in map(game_files.filing_of, game.with_previous()):
            if filing["log"] not in self.game_files.relied_on:  # it was another folder's
                filing.update(log=0, logged=0)
        self.follow(Session(Settings(), list(game.with_previous())))
        self.due = s.GAME_PART
        while self.work():
            pass

    def spare_game_and_settings(self) -> None:
        opening.spare(self)

    def load_calibration(self) -> None:
        opening.open_calibration(self)

    def save_calibration(self) -> None:
        self.write(s.CALIBRATION_PART, self.save_wiring)
