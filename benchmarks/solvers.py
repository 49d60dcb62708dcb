"""The compiled search against HiGHS, directly and through PuLP, on the problems of real summaries. All must agree."""

import time
from unittest.mock import patch

import numpy as np
from common import arguments, records

import ilpsum
from ilpsum.decode.auto import AutoSolver
from ilpsum.decode.mip import solve_highs, solve_pulp
from ilpsum.decode.prepare import break_ties, merge_concepts
from ilpsum.decode.solve import solve
from ilpsum.learn.ssvm import search_briefly

CASES = [("cnn", 50, 1), ("cnn", 100, 2), ("inabs", 400, 20), ("wikipedia", 1500, 25)]
"""A corpus, a budget, and how many times fewer documents to take than --stories."""


def problems_of(model, documents, words):
    with patch("ilpsum.selection.program.solve", wraps=solve) as watched:
        for document in documents:
            model.summarize(document["document"], words=words)
    return [break_ties(merge_concepts(call.args[0])) for call in watched.call_args_list]


def timed(solver, problems):
    solver(problems[0])  # compiles or imports
    started = time.process_time()
    solutions = list(map(solver, problems))
    return solutions, 1000 * (time.process_time() - started) / len(problems)


def value(problem, solution):
    return 0.0 if solution.chosen is None else problem.value(solution.chosen)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--stories", type=int, default=100)
    parser.add_argument("--model", default="ilp")
    given = parser.parse_args()
    model = ilpsum.load(given.model)
    for corpus, words, fewer in CASES:
        documents = records(given.corpora, f"{corpus}/validation")[: max(given.stories // fewer, 1)]
        problems = problems_of(model, documents, words)
        searched, search_time = timed(AutoSolver(compiled=True).solve, problems)
        direct, highs_time = timed(solve_highs, problems)
        through_pulp, pulp_time = timed(solve_pulp, problems)
        _, step_time = timed(search_briefly, problems)
        for problem, ours, theirs, third in zip(problems, searched, direct, through_pulp, strict=True):
            assert ours.proven and theirs.proven and np.array_equal(ours.chosen, theirs.chosen)
            assert abs(value(problem, ours) - value(problem, third)) < 1e-4
        print(
            f"{corpus}, {words} words, {len(problems)} problems, CPU ms each: the search {search_time:.1f}, "
            f"HiGHS {highs_time:.1f}, PuLP {pulp_time:.1f}; the brief search of a training step {step_time:.1f}",
            flush=True,
        )
