"""The `expert` player's search. It needs numba, so nothing imports it until `warm_up` has."""
