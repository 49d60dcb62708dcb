"""The faults that a text is guessed to have, worded as the guesses that they are."""

import re

from ilpsum.decode.problem import Clause
from ilpsum.features.faults import DANGLING, DEBRIS, EMPTY, REPEATS
from ilpsum.selection.coherence import CONTEXT_REASON, FLAWED_REASON, TOPIC_REASON
from ilpsum.selection.reasons.solved import Solved
from ilpsum.selection.reasons.wording import as_sentence, chance, contribution, listed
from ilpsum.support.words import stems

FAULTS = (EMPTY, DEBRIS, DANGLING, REPEATS)
_RULED_OUT = {  # by a clause's reason, what was guessed to be likelier than not
    EMPTY: "is probably filler or says little by itself",
    DEBRIS: "is probably a caption, link, fragment or filler",
    DANGLING: "probably leans on earlier text, without telling which",
    CONTEXT_REASON: "probably leans on an earlier sentence that was not shortlisted",
    TOPIC_REASON: "probably needs an earlier line to set out its topic, and none before it was shortlisted",
}
_MOST = 0.5
_SLIGHT = 0.125  # a chance that is worded as 10% or less


def is_unspecific(clause: Clause) -> bool:
    """Whether a model only guessed that one line helps another, and not how."""
    return clause.reason in (CONTEXT_REASON, TOPIC_REASON)


def ruled_out(solved: Solved, unit: int, clause: Clause, subject: str) -> str | None:
    """None where the clause is a demand, and no guess."""
    if clause.reason == REPEATS:
        return as_sentence(f"{subject} was ruled out as a likely repeat: {_overlap(solved, unit, clause)}")
    if clause.reason in _RULED_OUT:
        guess = f"A model guessed that {subject} {_RULED_OUT[clause.reason]}."
        return f"{guess} The guess can be wrong, but was strong enough to rule it out."
    if clause.reason == FLAWED_REASON:
        return (
            f"An automatic check put the risk that {subject} is broken off, garbled or not prose above its limit, "
            "which ruled it out. The limit is cautious, above all for speech, and some sound sentences fail it too."
        )
    if contribution(clause):
        search = f"The program looked for a shortlisted line that {contribution(clause)}, and recognized none."
        return f"{search} It may have missed one, but ruled {subject} out to be safe."
    return None


def doubt(solved: Solved, unit: int, fault: str) -> str:
    """What a unit that was left out lost points for."""
    if fault == REPEATS:
        clause = max((clause for clause in _priced(solved, unit) if clause.reason == REPEATS), key=solved.cost)
        return f"as a possible repeat: {_overlap(solved, unit, clause)}"
    if fault == EMPTY:
        return f"because a model guessed {chance(solved.odds(unit, EMPTY))} that it says little by itself"
    if fault == DEBRIS:  # its odds are weighted by how much it would matter, so they only bound the chance
        risk = "a less than even chance" if solved.odds(unit, DEBRIS) < _MOST else "some risk, perhaps wrongly,"
        return f"because automatic checks guessed at {risk} that it is a fragment, garbled or not prose"
    needs = _unmet_needs(solved, unit)
    odds = solved.odds(unit, DANGLING) + sum(needs.values())
    likeliest = max(needs, key=needs.__getitem__, default=None)
    if likeliest and needs[likeliest] > _MOST * odds and (lack := _lack(solved, likeliest)):
        return f"because the program guessed {chance(needs[likeliest])} that it is unclear without {lack}"
    return f"because the program guessed {chance(odds)} that it leans on some text that was left out"


def is_slight(solved: Solved, unit: int, fault: str) -> bool:
    """Whether the fault was given so small a chance that it could only break a near tie."""
    needs = sum(_unmet_needs(solved, unit).values()) if fault == DANGLING else 0
    return fault in (EMPTY, DANGLING) and solved.odds(unit, fault) + needs < _SLIGHT


def _priced(solved: Solved, unit: int) -> list[Clause]:
    return [clause for clause in solved.broken_by_adding(unit) if solved.slack(clause) is not None]


def _unmet_needs(solved: Solved, unit: int) -> dict[Clause, float]:
    return {clause: solved.unmet_odds(clause) for clause in _priced(solved, unit) if clause.reason != REPEATS}


def _lack(solved: Solved, clause: Clause) -> str | None:
    """None where no one line can be named, or the summary has the very word that is said to be new."""
    named = stems(" ".join(re.findall("“(.*?)”", contribution(clause) or "")))
    if clause.reason == TOPIC_REASON or not contribution(clause) or any(stem in solved.spellings for stem in named):
        return None
    supplier = min(solved.usable(clause), key=solved.added_length, default=None)
    if is_unspecific(clause):
        return None if supplier is None else f"the earlier {solved.quote(supplier)}"
    return f"a line that {contribution(clause)}"


def _overlap(solved: Solved, unit: int, clause: Clause) -> str:
    other = next(core for core in clause.off if core != unit)
    theirs = {token.stem: 1.0 for i in solved.kept_within(other) for token in solved.units[i].tokens}
    shared = solved.words_in_summary(unit, theirs, line=other)
    examples = f", such as {listed(shared)}," if shared else ""
    return f"it shares many words{examples} with the line {solved.quote(other)}"
