"""What a focus changes in the constraints."""

from dataclasses import replace

from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Clause
from ilpsum.scoring.focus import Focus
from ilpsum.selection.coherence import TOPIC_REASON
from ilpsum.units.candidates import SLACK, Candidates
from ilpsum.units.constraints.coherence import explains


def aim_at(focus: Focus, candidates: Candidates, *, has_demands: bool) -> None:
    """The answer takes the place of the main point, and whoever asks knows the topic already."""
    candidates.main_points.clear()
    candidates.wishes.clear()
    needed = [clause for clause in candidates.clauses if clause.reason != TOPIC_REASON]
    needed = [clause for clause in needed if not _is_in_vain(focus.matches.outline, candidates, clause)]
    candidates.clauses = [_within_passage(candidates, clause) for clause in needed]
    if focus.only_related and not has_demands:
        # The ILP always chooses something, and an unrelated sentence must not stand in for one that is too long.
        related = tuple(core for sentence, core in candidates.cores() if focus.related[sentence.index])
        candidates.clauses.append(Clause(related))


def _is_in_vain(outline: Outline, candidates: Candidates, clause: Clause) -> bool:
    """Whether it bans a passage's first sentence for want of an earlier one, which the source does not have either."""
    if clause.on or len(clause.off) != 1:
        return False
    unit = candidates.units[clause.off[0]]
    raw = unit.sentence.raw
    opens_passage = raw.index and outline.sentences[raw.index - 1].block.passage != raw.block.passage
    return bool(opens_passage) and clause.reason in map(explains, unit.tokens)


def _within_passage(candidates: Candidates, clause: Clause) -> Clause:
    """No text is brought in from another passage as a line's context."""
    units = candidates.units
    if not clause.on or units[clause.on[-1]].kind != SLACK:
        return clause
    passage = units[clause.on[-1]].sentence.raw.block.passage
    return replace(clause, on=tuple(i for i in clause.on if units[i].sentence.raw.block.passage == passage))
