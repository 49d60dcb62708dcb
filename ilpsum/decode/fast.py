"""Solve a `Problem` by the compiled search. numba is imported on first use, as it is slow to load."""

from ilpsum.decode.problem import Problem, Solution

FULL_EFFORT = 8
_LARGEST_TABLE = 20_000_000


def solve_fast(problem: Problem, rounds: int = FULL_EFFORT) -> Solution:
    """Search for a fixed number of rounds, each four times as long as the last, so the clock plays no part."""
    from ilpsum.decode.search.compiled import load_or_compile, search
    from ilpsum.decode.search.layout import lay_out

    size = len(problem.parents)
    budget = int(min(problem.budget, problem.lengths.sum()))
    if problem.floor > budget:
        return Solution(None, proven=True)
    if size * budget > _LARGEST_TABLE:
        return Solution(None, proven=False)
    max_roots = size if problem.max_roots is None else problem.max_roots
    load_or_compile()
    chosen, found, complete = search(lay_out(problem), int(problem.floor), budget, int(max_roots), rounds)
    return Solution(chosen if found else None, complete)


def is_compiled() -> bool:
    """Whether the search can run without being compiled first."""
    from ilpsum.decode.search.compiled import load_stored

    return load_stored()
