"""A `Problem` as linear rows, for general solvers: HiGHS directly, or anything that PuLP drives."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ilpsum.decode.problem import Choice, Problem, Solution
from ilpsum.errors import UsageError

Row = tuple[list[int], list[float], float, float]  # columns, coefficients, lower and upper bound


def linear_rows(problem: Problem) -> Iterator[Row]:
    """The constraints over the columns x, then y."""
    size = len(problem.parents)
    yield list(range(size)), problem.lengths.tolist(), problem.floor, problem.budget
    for child, parent in enumerate(problem.parents.tolist()):
        if parent >= 0:
            yield [child, parent], [1, -1], -math.inf, 0
    if problem.max_roots is not None:
        roots = np.flatnonzero(problem.parents < 0).tolist()
        yield roots, [1] * len(roots), -math.inf, problem.max_roots
    for clause in problem.clauses:
        if not set(clause.on) & set(clause.off):
            on, off = sorted(set(clause.on)), sorted(set(clause.off))
            yield on + off, [1.0] * len(on) + [-1.0] * len(off), 1 - len(off), math.inf
    pointers = problem.covers.indptr
    for concept, weight in enumerate(problem.weights):
        members = problem.covers.indices[pointers[concept] : pointers[concept + 1]].tolist()
        # The objective pushes y one way, so only the opposite half of "y is the OR" is needed.
        if weight > 0:
            yield [size + concept, *members], [1.0] + [-1.0] * len(members), -math.inf, 0
        elif weight < 0:
            yield from (([member, size + concept], [1.0, -1.0], -math.inf, 0.0) for member in members)


def solve_highs(problem: Problem, time_limit: float | None = None, start: Choice | None = None) -> Solution:
    import highspy

    size, costs = len(problem.parents), np.concatenate([problem.scores, problem.weights])
    columns, values, lower, upper = zip(*linear_rows(problem), strict=True)
    highs = highspy.Highs()
    options = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "mip_abs_gap": 1e-9}
    for name, value in {**options, "time_limit": float(time_limit or math.inf)}.items():
        if highs.setOptionValue(name, value) != highspy.HighsStatus.kOk:
            raise RuntimeError(f"HiGHS refused the option {name}={value}")
    everything = np.arange(len(costs), dtype=np.int32)
    highs.addVars(len(costs), np.zeros(len(costs)), np.ones(len(costs)))
    highs.changeColsCost(len(costs), everything, -costs)
    highs.changeColsIntegrality(size, everything[:size], np.ones(size, dtype=np.uint8))
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    indices = np.array([i for row in columns for i in row], dtype=np.int32)
    flat = np.array([value for row in values for value in row], dtype=float)
    highs.addRows(len(lower), np.array(lower, float), np.array(upper, float), len(flat), starts, indices, flat)
    if start is not None:
        highs.setSolution(len(costs), everything, np.concatenate([start, problem.covered(start)]).astype(float))
    highs.run()
    status = highs.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return Solution(None, proven=True)
    return _checked(problem, highs.getSolution().col_value[:size], status == highspy.HighsModelStatus.kOptimal)


def pulp_solver(name: str, time_limit: float | None = None) -> Any:
    import pulp

    known = {solver.lower(): solver for solver in pulp.listSolvers()} | {"cbc": "PULP_CBC_CMD"}
    if name.lower() in known:
        options: dict[str, Any] = {"msg": False, "timeLimit": time_limit}
        if known[name.lower()] != "GLPK_CMD":
            options["gapRel"] = 0
        solver = pulp.getSolver(known[name.lower()], **options)
        if solver.available():
            return solver
    available = ", ".join(f"pulp:{solver}" for solver in pulp.listSolvers(onlyAvailable=True))
    raise UsageError(f"the solver '{name}' is not available; choose from auto, highs, pulp, {available}")


def solve_pulp(problem: Problem, name: str = "HiGHS", time_limit: float | None = None) -> Solution:
    import pulp

    size, costs = len(problem.parents), [*problem.scores.tolist(), *problem.weights.tolist()]
    model = pulp.LpProblem("summary", pulp.LpMaximize)
    variables = [
        model.add_variable(f"v{i}", 0, 1, pulp.LpInteger if i < size else pulp.LpContinuous) for i in range(len(costs))
    ]
    model += pulp.LpAffineExpression(zip(variables, costs, strict=True))
    for columns, values, lower, upper in linear_rows(problem):
        total = pulp.LpAffineExpression((variables[i], value) for i, value in zip(columns, values, strict=True))
        if lower > -math.inf:
            model += total >= lower
        if upper < math.inf:
            model += total <= upper
    model.solve(pulp_solver(name, time_limit))
    # PuLP can report an answer that ran out of time as optimal, so the clock is checked too.
    in_time = time_limit is None or model.solutionTime < time_limit
    if model.status == pulp.LpStatusInfeasible:
        return Solution(None, proven=in_time)
    proven = in_time and model.sol_status == pulp.LpSolutionOptimal
    return _checked(problem, [variable.varValue or 0 for variable in variables[:size]], proven)


def _checked(problem: Problem, values: list[float], proven: bool) -> Solution:
    chosen = np.array(values) > 0.5
    if len(chosen) == len(problem.parents) and problem.allows(chosen):
        return Solution(chosen, proven)
    return Solution(None, proven=False)
