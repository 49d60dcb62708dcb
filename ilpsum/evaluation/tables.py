"""A comparison as text, Markdown, LaTeX, CSV or JSON. Every form carries its signature."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from tabulate import tabulate

from ilpsum.evaluation.grids import Cell, Grid, grids
from ilpsum.evaluation.results import Table
from ilpsum.evaluation.spreadsheets import to_csv

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
}
_BOLD = " Bold marks the best score, oracles and outside systems over the budget aside."


def as_text(table: Table) -> str:
    def show(cell: Cell) -> str:
        return f"{cell.text}{'*' * cell.differs} {cell.interval}".rstrip()

    parts = [
        f"{tabulate(grid.shown(str, show), 'firstrow', disable_numparse=True)}\n\n{grid.caption}"
        for grid in grids(table)
    ]
    return "\n\n".join(parts) + f"\n{table.signature}"


def as_markdown(table: Table) -> str:
    def escape(text: str) -> str:
        return re.sub(r"([\\`*_|<>\[\]&])", r"\\\1", text)

    def show(cell: Cell) -> str:
        return f"{escape(cell.text + '*' * cell.differs)} {cell.interval}".rstrip()

    parts = []
    for grid in grids(table):
        parts += [tabulate(grid.shown(escape, show), "firstrow", "github", disable_numparse=True), escape(grid.caption)]
    return "\n\n".join([*parts, f"`{table.signature}`"])


def as_latex(table: Table) -> str:
    return "\n".join([f"% {table.signature}", r"% Needs \usepackage{booktabs}.", *map(_latex_table, grids(table))])


def _latex_text(text: str) -> str:
    return re.sub(r"[\\~^<>|\[&%$#_{}]", lambda match: _LATEX.get(match[0], "\\" + match[0]), text)


def _latex_cell(cell: Cell) -> str:
    text = f"\\textbf{{{_latex_text(cell.text)}}}" if cell.best else _latex_text(cell.text)
    interval = f" {{\\scriptsize {cell.interval}}}" if cell.interval else ""
    return text + "$^{*}$" * cell.differs + interval


def _latex_table(grid: Grid) -> str:
    header, *rows = (" & ".join(cells) + r" \\" for cells in grid.shown(_latex_text, _latex_cell))
    _, *columns = zip(*grid.rows, strict=True)
    alignment = "l" + "".join("l" if any(cell.interval for cell in column) else "r" for column in columns)
    caption = grid.caption + _BOLD * any(cell.best for row in grid.rows for cell in row)
    opening = [r"\begin{table*}", r"\centering\small", f"\\begin{{tabular}}{{{alignment}}}"]
    closing = [r"\end{tabular}", f"\\caption{{{_latex_text(caption)}}}", r"\end{table*}"]
    return "\n".join([*opening, r"\toprule", header, r"\midrule", *rows, r"\bottomrule", *closing])


def as_csv(table: Table) -> str:
    rows = []
    for result in table.results:
        fields = asdict(result)
        rouge = {name.removesuffix("_mean"): value for name, value in _flat(fields.pop("rouge"))}
        reading = dict(_flat(fields.pop("reading") or {}))
        shared = {"baseline": table.baseline, "signature": table.signature}
        rows.append({"system": result.system, **rouge, **fields, **shared, **reading})
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return to_csv([columns, *([row.get(name) for name in columns] for row in rows)]).rstrip("\n")


def _flat(nested: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in nested.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}_")
        else:
            yield prefix + name, value


def as_json(table: Table) -> str:
    return json.dumps(asdict(table), indent=2, default=str)


FORMATS = {"text": as_text, "markdown": as_markdown, "latex": as_latex, "csv": as_csv, "json": as_json}
