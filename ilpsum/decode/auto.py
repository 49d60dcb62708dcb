"""The default solver: HiGHS for a few problems, and the compiled search once there are many.

The search is ten times as quick on a news story, but it takes a second to load, and once up to a minute to compile.
Both are exact, so the moment of the change affects nothing but the time.
"""

import time
from dataclasses import dataclass

from ilpsum.decode.fast import is_compiled, solve_fast
from ilpsum.decode.mip import solve_highs
from ilpsum.decode.problem import Problem, Solution

_WORTH_LOADING = 1.0  # seconds spent in HiGHS
_WORTH_COMPILING = 300  # problems
_EFFORT = 5  # rounds; what the search has not proved by then, HiGHS proves sooner


@dataclass(slots=True)
class AutoSolver:
    problems: int = 0
    seconds: float = 0.0
    compiled: bool | None = None  # None until it has been looked up

    def solve(self, problem: Problem, time_limit: float | None = None) -> Solution:
        self.problems += 1
        if self.compiled is None and self.seconds >= _WORTH_LOADING:
            self.compiled = is_compiled()
        if self.compiled or self.problems > _WORTH_COMPILING:
            start = solve_fast(problem, _EFFORT)
            return start if start.proven else solve_highs(problem, time_limit, start.chosen)

        started = time.process_time()
        solution = solve_highs(problem, time_limit)
        self.seconds += time.process_time() - started
        return solution
