"""The `expert` player's search. It needs numpy; `native/` compiles the same code with numba, for speed."""
