from sungkaan_sim.standins.rp2 import *  # noqa: F403
