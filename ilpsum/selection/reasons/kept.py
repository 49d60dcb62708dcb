"""Why a unit is in the summary: a demand, its own merit, another line's need, or the room that had to be filled."""

from ilpsum.decode.problem import Clause
from ilpsum.features.faults import BAD_CUT, KEY_FACT, MAIN_POINT
from ilpsum.selection.reasons import terms
from ilpsum.selection.reasons.doubts import is_unspecific
from ilpsum.selection.reasons.solved import Solved
from ilpsum.selection.reasons.wording import as_sentence, chance, contribution, introduced, listed, quoted
from ilpsum.support.words import stems

_LIKELY, _POSSIBLE, _SLIGHT = 0.5, 0.25, 0.05
_MATTERS = 0.25  # the share of a unit's worth from which a need that it meets is mentioned

_FILLS = "without it the summary would use too little of its budget"
_USES_ROOM = "It seems a lesser detail, but the budget had room, and nothing else that fitted scored higher."
_RISKY_CUT = "a model saw a small risk that cutting it might harm the sentence"
_CARRIES = "a kept phrase inside it requires it"
_MERITS = {
    terms.RELATED: "It seems to bear on your focus.",
    terms.USERS_SCORER: "Your scorer's numbers favour it over what was left out.",
    terms.RATING: "The neural network rates it as likely to belong in a summary.",
    terms.NEEDED: "The sentence might not read well without it.",
    terms.PLACE: "The model favours it for its place in the text.",
    terms.NAMES: "It names people or things that seem central to the text.",
    terms.WORDING: "Its wording resembles what the model has learned to keep.",
    terms.PHRASE_KIND: "The model has learned to keep phrases of this kind.",
}


def why_kept(solved: Solved, unit: int) -> tuple[str, str | None]:
    """The reason, and the constraint that forced the unit in, if one did."""
    if solved.units[unit].replacement:
        return _why_rewritten(solved, unit)
    within = solved.kept_within(unit)
    met = [clause for clause in solved.broken_by_removing(within) if clause.reason]
    rules = [clause for clause in met if solved.slack(clause) is None]
    forced_by = next((clause.reason for clause in rules if unit in clause.on), None)
    if demand := next((clause for clause in rules if not clause.off), None):
        return f"Kept because {demand.reason}.", forced_by or _CARRIES

    loss = solved.loss_without(within)
    priced = [clause for clause in met if solved.slack(clause) is not None and solved.cost(clause) > 0]
    owed = sum(map(solved.cost, priced))
    if rules or (priced and owed > _MATTERS * loss):
        need = _need(solved, unit, rules[0] if rules else max(priced, key=solved.cost))
        merit = _merit(solved, unit, within, loss - owed) if loss > owed else ""
        return (need if merit in ("", _USES_ROOM) else f"{merit} {need}"), forced_by
    if loss > 0:
        return _merit(solved, unit, within, loss), _CARRIES if solved.worth(unit).score < 0 and within[1:] else None
    if solved.used - sum(solved.lengths[i] for i in within) < solved.problem.floor:
        return f"It scores low, but {_FILLS}.", _FILLS
    stopped = "" if solved.proven else " before the search was stopped"
    return f"It scores low, but the solver found no better summary without it{stopped}.", None


def _why_rewritten(solved: Solved, unit: int) -> tuple[str, str]:
    rewrite = solved.units[unit]
    assert rewrite.replacement
    old, new = solved.quote(unit), quoted(rewrite.replacement.text)
    if rewrite.antecedent:
        reason = f"{old} probably means {new}. It is spelled out because no earlier line of the summary says so."
        return reason, "the pronoun's antecedent is not in the summary"
    reason = f"{old} is probably short for {new}. The name is given in full because no earlier line gives it."
    return reason, "the full name is not in the summary"


def _need(solved: Solved, unit: int, clause: Clause) -> str:
    if not contribution(clause):
        return f"Kept because {clause.reason}."
    needy = solved.path(clause.off[0])[-1]
    line = "the rest of its sentence" if needy == solved.path(unit)[-1] else f"the line {solved.quote(needy)}"
    how = "" if is_unspecific(clause) else f": {_link(solved, unit, clause)}"
    if solved.slack(clause) is not None:
        guess = f"the program guessed {chance(solved.unmet_odds(clause))} that {line} would be unclear without it"
        return f"It gained points because {guess}{how}."
    can_do_without = any(solved.units[i].replacement for i in clause.on)
    return as_sentence(
        f"{line} {'is probably clearer with' if can_do_without else 'probably needs'} it{how or ' as background'}"
    )


def _link(solved: Solved, unit: int, clause: Clause) -> str:
    """What the unit does for the text that needs it. One that is to introduce a word may well lack that word."""
    word = introduced(clause)
    if word is None or solved.path(clause.off[0])[-1] == solved.path(unit)[-1]:
        return f"it {contribution(clause)}"
    own = {token.stem for i in solved.kept_within(unit) for token in solved.units[i].tokens}
    reading = f"“{word}” in that line was read, perhaps wrongly, as referring back"
    if own.issuperset(stems(word)):
        return f"{reading}, and this text mentions it earlier"
    return f"{reading}, and this earlier text lacks the word but may be its background"


def _merit(solved: Solved, unit: int, within: list[int], loss: float) -> str:
    """`loss` is what the unit and the phrases inside it are worth to the summary."""
    worth = solved.worth(unit)
    role = _role(solved, unit)
    phrases = [i for i in solved.children[unit] if solved.chosen[i] and solved.units[i].tokens]
    if not role and worth.score <= 0 and phrases:
        best = max(phrases, key=lambda i: sum(solved.worth(inner).score for inner in solved.kept_within(i)))
        return f"Kept for the sake of {solved.quote(best)}, which cannot be printed without it."
    if not role and sum(solved.worth(i).terms.get(terms.ROOM, 0) for i in within) >= loss:
        return _USES_ROOM
    if not role and worth.terms.get(BAD_CUT, 0) >= loss:
        return f"It seems to add little, but {_RISKY_CUT}, and that tipped the choice."
    return f"{role} {_strength(solved, unit)}".strip()


def _role(solved: Solved, unit: int) -> str:
    """What the sentence models take a sentence for, where that earned it something."""
    earned, main_points = solved.worth(unit).terms, solved.candidates.main_points
    if earned.get(MAIN_POINT, 0) > 0:
        likeliest = max(odds for core, odds in main_points.items() if solved.chosen[core])
        if main_points[unit] == likeliest >= _POSSIBLE:
            return f"It {'probably states' if likeliest > _LIKELY else 'may state'} the main point."
    is_key = (
        earned.get(KEY_FACT, 0) > _MATTERS * abs(solved.worth(unit).score) and solved.odds(unit, KEY_FACT) > _LIKELY
    )
    return "It probably gives a key fact." if is_key else ""


def _answer(solved: Solved, unit: int) -> str:
    """A sentence's points are the percent chance that it holds the answer."""

    def odds(outermost: int) -> float:
        return sum(solved.worth(i).terms.get(terms.ANSWER, 0.0) for i in solved.kept_within(outermost)) / 100

    core = solved.path(unit)[-1]
    if odds(core) < _SLIGHT:
        return "It has only a slight chance of answering your question, but was the best use of the room left."
    guess = f"a model guessed {chance(odds(core))} that its line answers your question"
    if unit != core:
        return f"The answer could lie in this phrase: {guess}."
    likeliest = max((other for other in solved.children[-1] if solved.chosen[other]), key=odds)
    if odds(likeliest) > odds(core):
        rival, its_chance = f"the line {solved.quote(likeliest)}", chance(odds(likeliest))
        if its_chance == chance(odds(core)):
            return f"It is about as likely to hold the answer as {rival}, so both are given: {guess}."
        return f"It is a fallback: {guess}, against {its_chance} for {rival}."
    return f"It is the summary's likeliest answer: {guess}."


def _strength(solved: Solved, unit: int) -> str:
    """The largest part of the unit's score."""
    worth = solved.worth(unit)
    sizes = {text: worth.terms.get(label, 0.0) for label, text in _MERITS.items()}
    sizes[_MERITS[terms.WORDING]] += worth.terms.get(terms.LIKELY_WORDS, 0.0) + sum(worth.words.values())
    if words := solved.best_words(unit, worth.words):
        expected = f"The model expects a summary of this text to mention {listed(words)}."
        sizes[expected] = sizes.pop(_MERITS[terms.WORDING])
    if terms.FOCUS_WORDS in worth.terms:
        asked = solved.focus_words(unit)
        words_of_focus = f"{listed(asked)} from your focus" if asked else "a word like one in your focus"
        sizes[f"It has {words_of_focus}."] = worth.terms[terms.FOCUS_WORDS]
    if terms.ANSWER in worth.terms:
        sizes[_answer(solved, unit)] = worth.terms[terms.ANSWER]
    if solved.units[unit].parent >= 0:
        sizes[f"Kept mainly to be safe: {_RISKY_CUT}."] = worth.terms.get(BAD_CUT, 0.0)
    strongest = max(sizes, key=sizes.__getitem__)
    return strongest if sizes[strongest] > 0 else "It scores well for its length."
