"""Exact search for a tree knapsack with coverage terms and clauses, compiled with numba.

Coverage terms and clauses are "rows". Each row is priced with a Lagrange multiplier, which leaves a
plain tree knapsack whose dynamic program bounds every completion of a partial choice (`bound`). A round
(`rounds`) drops the variables that cannot be in a better answer (`shrink`), tunes the multipliers (`tune`),
and then searches depth first (`descend`). The true objective is the priced objective minus each row's slack, and
slack only grows as variables are decided, so a row costs the search nothing until the choice starts to break it.
"""
