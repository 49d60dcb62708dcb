from itertools import product

import numpy as np
import pytest

from ilpsum.decode.fast import solve_fast
from ilpsum.decode.mip import solve_highs, solve_pulp
from ilpsum.decode.problem import Clause, Problem, membership
from ilpsum.decode.solve import solve


def random_problem(seed, size=None):
    rng = np.random.default_rng(seed)
    size = size or int(rng.integers(1, 10))

    def some(most):
        return tuple(rng.choice(size, min(rng.integers(most + 1), size), replace=False).tolist())

    concepts, budget = int(rng.integers(0, 2 * size)), int(rng.integers(1, 2 * size + 4))
    return Problem(
        parents=np.array([rng.integers(-1, i) if rng.random() < 0.6 else -1 for i in range(size)]),
        lengths=rng.integers(0, 7, size),
        scores=rng.normal(size=size),
        budget=budget,
        covers=membership([some(4) for _ in range(concepts)], size),
        weights=rng.normal(0.5, 1, concepts),
        clauses=[Clause(some(2), (int(rng.integers(size)), *some(1))) for _ in range(rng.integers(size // 2 + 2))]
        + [Clause(some(3))] * (seed % 7 == 0),
        floor=int(rng.choice([0, 1, budget // 2])),
        max_roots=int(rng.integers(1, 4)) if seed % 5 == 0 else None,
    )


def enumerate_best(problem):
    choices = (np.array(bits) for bits in product([False, True], repeat=len(problem.parents)))
    return max((problem.value(choice) for choice in choices if problem.allows(choice)), default=None)


@pytest.mark.parametrize(("solver", "count"), [(solve_fast, 600), (solve, 50), (solve_highs, 150), (solve_pulp, 150)])
def test_solvers_equal_enumeration(solver, count):
    infeasible = 0
    for seed in range(count):
        problem = random_problem(seed)
        best, solution = enumerate_best(problem), solver(problem)
        assert solution.proven, seed
        if best is None:
            assert solution.chosen is None, seed
            infeasible += 1
        else:
            assert problem.allows(solution.chosen), seed
            assert problem.value(solution.chosen) == pytest.approx(best, abs=1e-6), seed
    assert 0 < infeasible < count / 2


def test_problems_too_large_to_enumerate_agree_with_highs():
    for seed in range(1, 40):
        problem = random_problem(seed, 45)
        ours, reference = solve(problem), solve_highs(problem)
        assert ours.proven and (ours.chosen is None) == (reference.chosen is None), seed
        if ours.chosen is not None:
            assert problem.value(ours.chosen) == pytest.approx(problem.value(reference.chosen), abs=1e-6), seed


def test_a_search_that_stops_early_is_feasible_and_unproven():
    problem = random_problem(3, 300)
    solution = solve_fast(problem, 1)
    assert not solution.proven
    assert solution.chosen is None or problem.allows(solution.chosen)
    assert not solve_highs(problem, 1e-6).proven and not solve_pulp(problem, time_limit=1e-6).proven
    assert solve(problem).proven
