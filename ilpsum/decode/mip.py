"""A `Problem` as linear rows, for general solvers: HiGHS directly, or anything that PuLP drives."""

import math
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import highspy
import numpy as np

from ilpsum.decode.cliques import Clique, cliques
from ilpsum.decode.problem import Choice, Problem, Solution
from ilpsum.errors import UsageError

Row = tuple[list[int], list[float], float, float]  # columns, coefficients, lower and upper bound

_SCALE = 1e5  # of the objective, so that the solver's fixed tolerances do not hide what breaks a tie
_HIGHS_OPTIONS = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "mip_abs_gap": 0.0}
_SECONDS_TO_IMPROVE = 10.0  # with heuristics, where the proof ran out of time
# These problems are small and their relaxations tight. Going straight to branching proves them much sooner.
_STRAIGHT_TO_PROOF = {
    "time_limit": 20.0,  # no proof is sure to be short
    "presolve": "off",
    "mip_detect_symmetry": False,
    "mip_pool_soft_limit": 1,  # of cutting planes
    "mip_pscost_minreliable": 0,  # no strong branching
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
}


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
    for clique in cliques(problem):
        yield from _clique_rows(clique)


def _clique_rows(clique: Clique) -> Iterator[Row]:
    """k chosen members make k(k - 1)/2 pairs. Each row is the line through that count at two neighbouring k."""
    for slope in range(1, len(clique.members) if clique.excuses else 2):
        values: Counter[int] = Counter(dict.fromkeys(clique.members, slope))
        values.subtract(clique.excuses)
        yield list(values), list(map(float, values.values())), -math.inf, slope * (slope + 1) / 2


def solve_highs(problem: Problem, time_limit: float | None = None, start: Choice | None = None) -> Solution:
    """HiGHS gets a new thread. It fixes its number of workers once a thread, and the caller may use it too."""
    with ThreadPoolExecutor(1) as thread:
        solution = thread.submit(_run_highs, problem, time_limit, start).result()
        if solution.proven or time_limit:
            return solution
        best = start if solution.chosen is None else solution.chosen
        return thread.submit(_run_highs, problem, _SECONDS_TO_IMPROVE, best).result()


def _run_highs(problem: Problem, time_limit: float | None, start: Choice | None) -> Solution:
    highs = highspy.Highs()
    pace = {"time_limit": float(time_limit)} if time_limit else _STRAIGHT_TO_PROOF  # heuristics give an early answer
    for name, value in {**_HIGHS_OPTIONS, **pace}.items():
        if highs.setOptionValue(name, value) != highspy.HighsStatus.kOk:
            raise RuntimeError(f"HiGHS refused the option {name}={value}")
    _add_columns(highs, problem)
    _add_rows(highs, problem)
    if start is not None:
        values = np.concatenate([start, problem.covered(start)]).astype(float)
        highs.setSolution(len(values), np.arange(len(values), dtype=np.int32), values)

    if highs.run() == highspy.HighsStatus.kError:
        raise RuntimeError(f"HiGHS failed with the status {highs.getModelStatus().name}")
    status = highs.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return Solution(None, proven=True)
    values = highs.getSolution().col_value[: len(problem.parents)]
    return _checked(problem, values, status == highspy.HighsModelStatus.kOptimal)


def _add_columns(highs: highspy.Highs, problem: Problem) -> None:
    """The variables, which are whole, and then the concepts, which come out whole by themselves."""
    size, costs = len(problem.parents), -_SCALE * np.concatenate([problem.scores, problem.weights])
    columns = np.arange(len(costs), dtype=np.int32)
    highs.addVars(len(costs), np.zeros(len(costs)), np.ones(len(costs)))
    highs.changeColsCost(len(costs), columns, costs)
    highs.changeColsIntegrality(size, columns[:size], np.ones(size, dtype=np.uint8))


def _add_rows(highs: highspy.Highs, problem: Problem) -> None:
    columns, values, lower, upper = zip(*linear_rows(problem), strict=True)
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    all_columns = np.array([column for row in columns for column in row], dtype=np.int32)
    all_values = np.array([value for row in values for value in row], dtype=float)
    bounds = np.array(lower, float), np.array(upper, float)
    highs.addRows(len(lower), *bounds, len(all_values), starts, all_columns, all_values)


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
