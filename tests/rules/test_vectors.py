import pytest

from boards import DATA, VECTORS
from portable import vectors


@pytest.mark.parametrize("vector", VECTORS["worked_moves"], ids=lambda v: f"{v['game']}: {v['shows']}")
def test_worked_move(vector):
    vectors.check_worked_move(vector)


@pytest.mark.parametrize("vector", VECTORS["games"], ids=lambda v: v["game"])
def test_game(vector):
    vectors.check_game(vector)


@pytest.mark.parametrize("vector", VECTORS["perft_from_depth_1"], ids=lambda v: v["game"])
def test_perft(vector, sungkaan):
    size = ("--holes", vector["holes"]) if "holes" in vector else ("--players", vector["players"])
    for depth, leaves in enumerate([1, *vector["leaves"]]):
        assert sungkaan("perft", "--game", vector["game"], *size, "--depth", depth) == (0, f"{leaves}\n", "")


def test_every_vector_on_micropython(micropython):
    output = micropython(f"""
import json
from portable.vectors import *
vectors = json.load(open({str(DATA / "rules-vectors.json")!r}))
checks = {{"worked_moves": check_worked_move, "games": check_game, "perft_from_depth_1": check_perft}}
print(len([check(vector) for kind, check in checks.items() for vector in vectors[kind]]))
""")
    assert int(output) == sum(map(len, VECTORS.values()))
