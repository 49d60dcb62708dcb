"""A comparison as text, Markdown, LaTeX, CSV or JSON. Every form carries its signature."""

import csv
import io
import json
import re
from collections.abc import Callable
from dataclasses import asdict

from tabulate import tabulate

from ilpsum.evaluation.comparison import Estimate, Result, Table
from ilpsum.evaluation.significance import CONFIDENCE

_ALPHA = 0.05
_HEADERS = ["System", "R-1", "R-2", "R-L", "Words", "Cut %", "Unclear %", "Malformed %", "Docs/s"]
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
}


def _cells(result: Result, escape: Callable[[str], str], shown: Callable[[Estimate, bool], str]) -> list[str]:
    others = [result.words, result.compression_rate, result.unclear_pronouns, result.malformed_sentences]
    speed = result.documents_per_second
    return [
        escape(result.system),
        *(shown(e, e.p_value is not None and e.p_value < _ALPHA) for e in result.rouge.values()),
        *("-" if value is None else f"{value:.1f}" for value in others),
        "-" if speed is None else f"{speed:.{int(speed < 10)}f}",
    ]


def _plain(estimate: Estimate, differs: bool) -> str:
    return f"{estimate.mean:.2f}{'*' * differs} [{estimate.low:.1f}, {estimate.high:.1f}]"


def _caption(table: Table) -> str:
    measure = {"f1": "F1"}.get(table.measure, table.measure)
    return (
        f"ROUGE {measure} on {table.documents} documents, with {CONFIDENCE:.0%} bootstrap intervals. "
        f"A star marks a difference from {table.baseline} (paired permutation test, corrected p < {_ALPHA})."
    )


def as_text(table: Table) -> str:
    grid = tabulate([_cells(result, str, _plain) for result in table.results], _HEADERS, disable_numparse=True)
    return f"{grid}\n\n{_caption(table)}\n{table.signature}"


def as_markdown(table: Table) -> str:
    def escape(text: str) -> str:
        return re.sub(r"([\\`*_|<>\[\]&])", r"\\\1", text)

    rows = [
        _cells(result, escape, lambda e, differs: _plain(e, differs).replace("*", r"\*")) for result in table.results
    ]
    grid = tabulate(rows, _HEADERS, "github", disable_numparse=True)
    return f"{grid}\n\n{escape(_caption(table))}\n\n`{table.signature}`"


def as_latex(table: Table) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\~^<>|\[&%$#_{}]", lambda match: _LATEX.get(match[0], "\\" + match[0]), text)

    def shown(estimate: Estimate, differs: bool) -> str:
        return f"{estimate.mean:.2f}{'$^{*}$' * differs} {{\\scriptsize [{estimate.low:.1f}, {estimate.high:.1f}]}}"

    rows = [
        " & ".join(cells) + r" \\"
        for cells in (map(escape, _HEADERS), *(_cells(r, escape, shown) for r in table.results))
    ]
    opening = [f"% {table.signature}", r"% Needs \usepackage{booktabs}.", r"\begin{table*}", r"\centering\small"]
    body = [
        r"\begin{tabular}{llllrrrrr}",
        r"\toprule",
        rows[0],
        r"\midrule",
        *rows[1:],
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join([*opening, *body, f"\\caption{{{escape(_caption(table))}}}", r"\end{table*}"])


def as_csv(table: Table) -> str:
    def as_text_cell(value: object) -> object:
        """A spreadsheet would run text that opens like a formula."""
        return (
            f"'{value}"
            if isinstance(value, str) and value.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r"))
            else value
        )

    rows = []
    for result in table.results:
        fields = asdict(result)
        rouge = {
            f"{m}_{name}".removesuffix("_mean"): v
            for m, values in fields.pop("rouge").items()
            for name, v in values.items()
        }
        row = {"system": result.system, **rouge, **fields, "baseline": table.baseline, "signature": table.signature}
        rows.append({name: as_text_cell(value) for name, value in row.items()})
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().rstrip("\n")


def as_json(table: Table) -> str:
    return json.dumps(asdict(table), indent=2)


FORMATS = {"text": as_text, "markdown": as_markdown, "latex": as_latex, "csv": as_csv, "json": as_json}
