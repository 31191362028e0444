"""The screen in docs/firmware.md works as it stands there."""

import re
import sys
import textwrap
from types import ModuleType

from boards import ROOT, in_menu
from sungkaan import screens
from sungkaan.screens import menu_items
from sungkaan_sim.player import stones
from sungkaan_sim.web.panel import Panel


def test_the_die(sit, monkeypatch):
    page = (ROOT / "docs/firmware.md").read_text("utf-8")
    module = ModuleType("sungkaan.screens.die")
    exec(textwrap.dedent(re.search(r"   ```python\n(.*?)   ```", page, re.S)[1]), vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setattr(screens, "DIE", eval(re.search(r"`DIE = (.*?)`", page)[1]), raising=False)
    item = eval(re.search(r"`(Item\(.*?)`", page)[1], vars(menu_items))
    monkeypatch.setattr(menu_items, "ITEMS", (*menu_items.ITEMS, item))

    player = sit()
    playing, panel = player.read(), Panel(player.device)
    in_menu(player, die=1)
    player.tap(3)
    assert stones(player.look(0)) == player.device.app.describe()["face"]
    assert (panel.read()["status"], panel.read()["advice"]) == ("Die", "Tap any pit to throw.")
    player.tap(player.board.hint_pad)
    assert panel.read()["advice"] == "This game does not use that pit."
    player.tap(player.board.menu_pad)
    assert player.read() == playing
