"""Pair predictions with references by id. A mismatch is an error, never a lower score."""

from collections.abc import Sequence

from ilpsum.errors import InputError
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
    """The prediction for each reference, in the references' order."""
    wanted, given = by_id(references), by_id(Reader(Columns(needs="summary")).all_rows([path]))
    if len(wanted) == len(given) == 1 and all(
        row.where.endswith(str(row.id)) for row in (*wanted.values(), *given.values())
    ):
        given = dict(zip(wanted, given.values(), strict=True))  # two plain files, which have only their names
    for ids, others, fault in ((wanted, given, "has no prediction for"), (given, wanted, "has no reference for")):
        if odd := [name for name in ids if name not in others]:
            shown = ", ".join(f"'{name}'" for name in odd[:3])
            raise InputError(f"{path} {fault} {len(odd)} id(s), such as {shown}; both sides must have the same ids")
    if several := next((row for row in given.values() if len(row.references) != 1), None):
        raise InputError(f"{several.where}: a prediction is one summary; put it in a 'summary' field")
    return [given[name].references[0] for name in wanted]
