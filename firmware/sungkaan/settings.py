"""Released names. The board itself uses `sungkaan.model.settings`."""

from sungkaan.model import settings as model
from sungkaan.storage.reading import read_settings
from sungkaan.storage.store import settings_bytes

PERSON, LEVELS = model.PERSON, model.LEVELS


class Settings(model.Settings):
    def to_bytes(self) -> bytes:
        return settings_bytes(self)

    @staticmethod
    def from_bytes(saved: bytes) -> "Settings":
        settings = Settings()
        read_settings(saved, settings)
        return settings
