"""ROUGE against a budget or a threshold."""

from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from ilpsum.errors import require
from ilpsum.evaluation.results import Estimate, Table
from ilpsum.evaluation.rouge import METRICS
from ilpsum.evaluation.systems import System
from ilpsum.support.writing import replacing


def check() -> ModuleType:
    return require("matplotlib.figure", "plots", "--plot")


def draw(systems: Sequence[System], table: Table, path: Path) -> None:
    """A curve with its interval for each swept system, and a level line for each of the others."""
    figure = check().Figure(figsize=(11, 4), layout="constrained")
    key = next(system.swept[1] for system in systems if system.swept)
    for axes, metric, title in zip(figure.subplots(1, 3), METRICS, ("ROUGE-1", "ROUGE-2", "ROUGE-L"), strict=True):
        curves: dict[str, list[tuple[float | None, Estimate]]] = {}
        for system, result in zip(systems, table.results, strict=True):
            label, value = (system.swept[0], system.swept[2]) if system.swept else (system.label, None)
            curves.setdefault(label.replace("$", r"\$"), []).append((value, result.rouge[metric]))
        for number, (label, points) in enumerate(curves.items()):
            values, estimates = zip(*sorted(points, key=lambda point: point[0] or 0), strict=True)
            if values[0] is None:
                axes.axhline(estimates[0].mean, color=f"C{number}", linestyle="--", label=label)
            else:
                axes.plot(values, [e.mean for e in estimates], "o-", color=f"C{number}", label=label)
                axes.fill_between(
                    values, [e.low for e in estimates], [e.high for e in estimates], color=f"C{number}", alpha=0.15
                )
        axes.set(xlabel=key, ylabel=f"{title} {str(table.measure).replace('f1', 'F1')}")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=4, frameon=False)
    figure.supxlabel(table.signature, fontsize=6)
    with replacing(path) as new:
        figure.savefig(new, format=path.suffix[1:].lower(), dpi=130)
