import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, product

import highspy
import numpy as np
import pytest

from ilpsum.decode import auto, mip
from ilpsum.decode.cliques import cliques
from ilpsum.decode.fast import solve_fast
from ilpsum.decode.mip import solve_highs, solve_pulp
from ilpsum.decode.prepare import break_ties, merge_concepts
from ilpsum.decode.problem import Clause, Problem, membership
from ilpsum.decode.solve import solve
from tests.helpers import ROOT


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
        ours, reference = auto.AutoSolver(compiled=True).solve(problem), solve_highs(problem)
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


def near_copies(seed, groups, copies, ruled_out=0.0):
    """Any two sentences of a group need a costly variable of no length, or with the chance `ruled_out` never meet."""
    rng, size = np.random.default_rng(seed), groups * copies
    parents, clauses = [-1] * size, []
    for group in np.arange(size).reshape(groups, copies).tolist():
        for pair in combinations(group, 2):
            if rng.random() < ruled_out:
                clauses.append(Clause((), pair))
            else:
                clauses.append(Clause((len(parents),), pair))
                parents.append(pair[1])
    excuses = len(parents) - size
    lengths = np.append(rng.integers(15, 25, size), np.zeros(excuses, int))
    scores = np.append(rng.uniform(18, 24, size), -rng.uniform(6, 7, excuses))
    budget = int(rng.uniform(0.4, 0.9) * lengths.sum())
    return Problem(np.array(parents), lengths, scores, budget, membership([], len(parents)), np.ones(0), clauses)


@pytest.mark.parametrize("ruled_out", [0, 0.3, 1])
def test_rows_for_groups_of_near_copies_cut_off_no_answer(ruled_out):
    for seed in range(15):
        problem = near_copies(seed, 2, 5, ruled_out)
        searched = solve_fast(problem)
        assert searched.proven and np.array_equal(solve_highs(problem).chosen, searched.chosen), seed
        assert ruled_out == 0.3 or [len(clique.members) for clique in cliques(problem)] == [5, 5]


def test_many_near_copies_are_proved_with_little_branching(monkeypatch):
    problem = near_copies(0, 8, 10)
    monkeypatch.setitem(mip._HIGHS_OPTIONS, "mip_max_nodes", 20)
    monkeypatch.setattr(mip, "_SECONDS_TO_IMPROVE", 1e-9)
    assert solve_highs(problem).proven
    monkeypatch.setattr(mip, "cliques", lambda problem: [])
    assert not solve_highs(problem).proven


def test_a_proof_that_runs_out_of_time_still_gives_an_answer(monkeypatch):
    problem = replace(near_copies(0, 3, 4), floor=70)
    best = solve_highs(problem).chosen
    monkeypatch.setitem(mip._STRAIGHT_TO_PROOF, "time_limit", 1e-9)
    assert np.array_equal(solve(problem, "highs").chosen, best)  # the second try, with heuristics, finds it

    monkeypatch.setattr(mip, "_SECONDS_TO_IMPROVE", 1e-9)
    stopped = solve_highs(problem, start=best)
    assert not stopped.proven and np.array_equal(stopped.chosen, best)
    assert solve_highs(problem).chosen is None
    assert problem.allows(solve(problem, "highs").chosen)  # with no answer at all, the search gives one


def test_merging_concepts_changes_the_value_of_no_choice():
    for seed in range(100):
        problem = random_problem(seed)
        merged, choice = merge_concepts(problem), np.random.default_rng(seed).random(len(problem.parents)) < 0.5
        for child, parent in enumerate(problem.parents):
            choice[child] &= parent < 0 or choice[parent]
        assert merged.value(choice) == pytest.approx(problem.value(choice))
        assert (np.diff(merged.covers.indptr) > 1).all()


@pytest.mark.parametrize("worth", [np.round, np.ones_like, np.zeros_like])
def test_the_search_and_highs_settle_ties_alike(worth):
    for seed in range(60):
        problem = random_problem(seed, 5 + seed // 2)
        tied = break_ties(
            merge_concepts(replace(problem, scores=worth(problem.scores), weights=worth(problem.weights)))
        )
        searched, by_highs = auto.AutoSolver(compiled=True).solve(tied), auto.AutoSolver().solve(tied)
        assert np.array_equal(searched.chosen, by_highs.chosen), seed


def test_the_search_takes_over_only_in_a_long_run(monkeypatch):
    searched = []
    monkeypatch.setattr(auto, "solve_fast", lambda *arguments: searched.append(1) or solve_fast(*arguments))
    monkeypatch.setattr(auto, "_WORTH_COMPILING", 3)
    monkeypatch.setattr(auto, "is_compiled", lambda: False)
    solver = auto.AutoSolver(seconds=100)
    assert [solver.solve(random_problem(1)).proven and len(searched) for _ in range(5)] == [0, 0, 0, 1, 2]
    monkeypatch.setattr(auto, "is_compiled", lambda: True)
    assert auto.AutoSolver().solve(random_problem(1)).proven and len(searched) == 2
    assert auto.AutoSolver(seconds=100).solve(random_problem(1)).proven and len(searched) == 3


def test_highs_works_beside_a_program_that_gives_it_four_threads():
    def host_runs():
        highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 4)
        highs.addVar(0, 1)
        return highs.run() == highspy.HighsStatus.kOk

    def both_orders():
        return [solve_highs(random_problem(1)).proven, host_runs(), solve_highs(random_problem(1)).proven]

    with ThreadPoolExecutor(1) as fresh:
        assert fresh.submit(both_orders).result() == [True, True, True]


def test_the_search_imports_where_no_folder_is_writable(tmp_path):
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    code = "from ilpsum.decode.search import compiled; print(compiled.load_stored(), compiled.search.stats.cache_path)"
    run = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | nowhere, cwd=ROOT, capture_output=True, text=True
    )
    assert run.stdout == "False None\n", run.stderr
