"""Choosing: one solver-neutral integer program, and its solvers."""
