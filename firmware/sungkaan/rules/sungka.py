"""Sungka, with its house rules."""

from sungkaan.rules import rows


class Sungka(rows.Rows):
    """Sow clockwise, into your own home but not your opponent's. End at home and you move again. End in your
    last house before home, and all in it goes home (sáka). End in any other house with stones, and you lift
    them and sow on. End in an empty house and your turn is over; if it is yours, you take the stones opposite
    (hantuk). When every house is empty, the fuller home wins.
    """

    name = family = "sungka"
    title = "Sungka"
    holes = 7
    sizes = menu_sizes = (5, 7)
    options = ("together", "match", "direction", "saka", "hantuk", "ending", "next", "rounds")
    presets = (("saka", True), ("hantuk", "opposite"), ("ending", "empty"))
    direction = "clockwise"
    store_name = "home"
    relays = True

    def landing_rule(self, mover: int, owner: int, house: int) -> int:
        if house == self.holes:
            return rows.SOWN | rows.MOVES_AGAIN if owner == mover else 0
        last_open = self.open_houses(owner) - 1
        if house > last_open:
            return 0
        if owner != mover:
            return rows.SOWN | rows.RELAYS
        rule = rows.SOWN | rows.TAKES_OPPOSITE
        rule |= rows.BANKS if self.setup.saka and house == last_open else rows.RELAYS
        if self.setup.hantuk != "opposite":
            rule |= rows.TAKES_LAST
        if self.setup.hantuk == "always":
            rule |= rows.TAKES_LAST_ALONE
        return rule


class ModernSungka(Sungka):
    """Sow clockwise, into your own home but not your opponent's. End at home and you move again. End in a
    house with stones, and you lift them and sow on. End in an empty house and your turn is over; if it is
    yours and faces stones, you take those and your last stone (hantuk). When every house is empty, the fuller
    home wins.
    """

    name = "sungka-modern"
    title = "Modern Sungka"
    presets = (("saka", False), ("hantuk", "both"), ("ending", "empty"))
