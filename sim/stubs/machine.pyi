from sungkaan_sim.standins.machine import *  # noqa: F403
