"""The compiled search against PuLP with HiGHS, on the same problems: exact decodes, and training steps."""

import time
from dataclasses import replace

from common import arguments, rows

from ilpsum.analysis.pipeline import analyze
from ilpsum.decode.mip import solve_pulp
from ilpsum.decode.solve import solve
from ilpsum.learn.examples import build_example
from ilpsum.learn.ssvm import Trainer, search_briefly
from ilpsum.scoring.linear import LinearScorer
from ilpsum.scoring.model import LinearModel
from ilpsum.selection.budget import Budget
from ilpsum.support.folders import SHIPPED


def timed(function, items):
    function(items[0])  # compiles or imports
    started = time.process_time()
    results = list(map(function, items))
    return results, 1000 * (time.process_time() - started) / len(items)


def report(name, ours, theirs):
    print(f"{name}: {ours:.2f} ms against {theirs:.1f} ms, {theirs / ours:.0f} times faster")


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--stories", type=int, default=100)
    given = parser.parse_args()
    model, stories = LinearModel.load(SHIPPED / "ilp"), rows(given.corpora, "cnn/validation")[: given.stories]
    documents = [analyze(row.content, store=True) for row in stories]
    for name, anaphora in (("decode without pronoun constraints", False), ("decode", True)):
        scorers, problems = [LinearScorer(model, d, replace(model.rules, anaphora=anaphora)) for d in documents], []
        for scorer in scorers:
            units = scorer.candidates(scorer.document.sentences)
            problems.append(scorer.problem(units, scorer.score(units, 50), Budget(50).lengths(units), 50))
        (ours, our_time), (theirs, their_time) = timed(solve, problems), timed(solve_pulp, problems)
        for problem, a, b in zip(problems, ours, theirs, strict=True):
            assert a.proven and abs(problem.value(a.chosen) - problem.value(b.chosen)) < 1e-5
        report(name, our_time, their_time)
    examples = [build_example(s, row.references, 50, "rouge1", False) for s, row in zip(scorers, stories, strict=True)]
    times = []
    for decode in (search_briefly, solve, solve_pulp):
        trainer = Trainer.starting_at(model.weights)

        def step(example, trainer=trainer, decode=decode):
            change = trainer.step(example, decode)
            trainer.weights[example.columns] -= change  # so that every solver meets the same problems

        times.append(timed(step, examples)[1])
    report("training step", times[0], times[2])
    report("training step, if searched to a proof", times[1], times[2])
