"""Pair predictions with references, by id or by line. A mismatch is an error, never a lower score."""

import re
from collections.abc import Sequence
from pathlib import Path

from ilpsum.errors import InputError
from ilpsum.evaluation.predictions import in_sentences
from ilpsum.inputs.columns import Columns
from ilpsum.inputs.reading import Reader
from ilpsum.inputs.row import Row


def by_id(rows: Sequence[Row]) -> dict[str, Row]:
    found: dict[str, Row] = {}
    for row in rows:
        if (first := found.setdefault(str(row.id), row)) is not row:
            raise InputError(f"{row.where}: the id '{row.id}' is also at {first.where}; give each row its own")
    return found


def read_predictions(path: str, references: Sequence[Row]) -> list[str]:
    """The prediction for each reference, in the references' order, with a sentence on each line."""
    wanted, rows = by_id(references), Reader(Columns(needs="summary")).all_rows([path])
    plain_file = len(rows) == 1 and rows[0].where in (str(Path(path)), "standard input")
    if plain_file and len(rows[0].references) == 1:
        text = rows[0].references[0]
        return in_sentences([text] if len(wanted) == 1 else _by_line(path, text, len(wanted)))
    return in_sentences(_by_name(path, by_id(rows), wanted))


def _by_line(path: str, text: str, count: int) -> list[str]:
    """A blank line is an empty summary, unless it is left over at the end."""
    lines = re.split(r"\r*\n|\r", text.removesuffix("\n"))
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    if len(lines) != count:
        raise InputError(
            f"{path} has {len(lines)} lines for {count} documents; "
            "give one summary a line in the corpus's order, or rows with 'id' and 'summary'"
        )
    return lines


def _by_name(path: str, given: dict[str, Row], wanted: dict[str, Row]) -> list[str]:
    if len(wanted) == len(given) == 1 and all(
        row.where.endswith(str(row.id)) for row in (*wanted.values(), *given.values())
    ):
        given = dict(zip(wanted, given.values(), strict=True))  # each has only its file's name, or its line number
    for ids, others, fault in ((wanted, given, "has no prediction for"), (given, wanted, "has no reference for")):
        if odd := [name for name in ids if name not in others]:
            shown = ", ".join(f"'{name}'" for name in odd[:3])
            raise InputError(f"{path} {fault} {len(odd)} id(s), such as {shown}; both sides must have the same ids")
    if several := next((row for row in given.values() if len(row.references) != 1), None):
        raise InputError(f"{several.where}: a prediction is one summary; put it in a 'summary' field")
    return [given[name].references[0] for name in wanted]
