"""How hard `expert` thinks. An effort runs from 0, where it plays nothing out, to 1."""

LIGHT = 0.08  # one round, late in the hand: what every host can afford without numba
