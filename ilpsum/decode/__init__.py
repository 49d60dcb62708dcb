"""Choosing: one solver-neutral integer program, its solvers, and thresholding."""
