"""Discourse relations as cuts: a satellite requires its nucleus, and nuclei are tied."""

from collections.abc import Iterator

from ilpsum.analysis.discourse.parser import NUCLEUS, DiscourseUnit, load_discourse_parser
from ilpsum.analysis.document import Sentence
from ilpsum.units.cuts.cut import Cut, make_cut

_GUARDED = {"attribution": "attribution", "contingency": "condition"}  # kinds that the guards refuse


def discourse_cuts(sentence: Sentence) -> Iterator[Cut | None]:
    parser = load_discourse_parser()
    return satellite_cuts(sentence, parser.attach(parser.segment(sentence)))


def satellite_cuts(sentence: Sentence, units: list[DiscourseUnit]) -> Iterator[Cut | None]:
    """Each satellite with all that depends on it. A nucleus gives no cut, which ties it to its parent."""
    extents = [[unit.start, unit.stop] for unit in units]
    for unit in units:
        above = unit.parent
        while above >= 0:
            extents[above] = [min(extents[above][0], unit.start), max(extents[above][1], unit.stop)]
            above = units[above].parent
    for unit, (start, stop) in zip(units, extents, strict=True):
        if unit.relation != NUCLEUS:
            yield make_cut(sentence, start, stop, _GUARDED.get(unit.relation, f"{unit.relation} satellite"))
