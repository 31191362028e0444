"""The list of screens. Each is the modules that it needs, which load one to a tick, and then its class.

The class is in the last of the modules. Play is the shell's home, and is never unloaded.
"""

PLAY = ()
MENU = ("model.draft", "rules.options", "screens.menu_items", "screens.menu_view", "screens.menu", "Menu")
_BOOK = ("model.draft", "rules.options", "learning.exercise", "model.bookmarks", "screens.book")
LESSON = _BOOK + ("learning.lessons", "ui.exchange", "screens.lesson", "Lesson")
PUZZLE = _BOOK + ("learning.puzzle_book", "learning.puzzles", "screens.puzzle", "Puzzle")
SELF_TEST = ("panel", "screens.self_test", "SelfTest")

RESIDENT = (
    "ui.touch",
    "ui.sounds",
    "ui.screen",
    "ui.shell",
    "ui.journal",
    "ui.animation",
    "ui.board_view",
    "ui.preview",
    "ui.sowing",
    "screens.adviser",
    "screens.play",
)
