"""Pick a solver by name."""

from ilpsum.decode.auto import AutoSolver
from ilpsum.decode.fast import solve_fast
from ilpsum.decode.mip import pulp_solver, solve_highs, solve_pulp
from ilpsum.decode.prepare import break_ties, merge_concepts
from ilpsum.decode.problem import Problem, Solution

_QUICK_EFFORT = 3
_AUTO = AutoSolver()


def solve(problem: Problem, solver: str = "auto", time_limit: float | None = None) -> Solution:
    """Out of time, the best feasible answer is returned."""
    problem = break_ties(merge_concepts(problem))
    if solver == "auto":
        solution = _AUTO.solve(problem, time_limit)
    elif solver == "highs":
        solution = solve_highs(problem, time_limit)
    else:
        solution = solve_pulp(problem, _pulp_name(solver), time_limit)
    if solution.chosen is None and not solution.proven:  # a time limit can end with no answer at all
        return solve_fast(problem, _QUICK_EFFORT)
    return solution


def check_solver(solver: str) -> None:
    if solver not in ("auto", "highs"):
        pulp_solver(_pulp_name(solver))


def _pulp_name(solver: str) -> str:
    return "HiGHS" if solver == "pulp" else solver.removeprefix("pulp:")
