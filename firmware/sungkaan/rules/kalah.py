"""Kalah, the game sold as "Mancala"."""

from sungkaan.rules.rows import MOVES_AGAIN, SOWN, TAKES_LAST, TAKES_LAST_ALONE, TAKES_OPPOSITE, Rows


class Kalah(Rows):
    """Sow anticlockwise, into your own home but not your opponent's. End at home and you move again. End in
    an empty house of yours that faces stones, and you take those and your last stone. When either row is
    empty, each player banks their own row. The fuller home wins.
    """

    name = family = "kalah"
    title = "Kalah"
    holes = 6
    stones = 4
    sizes = (1, 2, 3, 4, 5, 6, 7)
    menu_sizes = (4, 5, 6)
    options = ("hantuk",)
    presets = (("hantuk", "both"), ("ending", "row"))
    barred = (("hantuk", "opposite"),)
    stones_vary = True
    centred = False
    store_name = "home"

    def landing_rule(self, mover: int, owner: int, house: int) -> int:
        if house == self.holes:
            return SOWN | MOVES_AGAIN if owner == mover else 0
        if owner != mover:
            return SOWN
        rule = SOWN | TAKES_OPPOSITE | TAKES_LAST
        return rule | TAKES_LAST_ALONE if self.setup.hantuk == "always" else rule
