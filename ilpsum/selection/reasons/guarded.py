"""What each guard's rule found. A finding that rests on the parse is worded as the parser's reading."""

from collections.abc import Iterable

from ilpsum.analysis.document import Sentence, Token
from ilpsum.selection.reasons.wording import listed
from ilpsum.support.lexicon import NEGATIONS
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.guards.site import Site

_PARSER = "an automatic grammar analysis, which can be wrong,"
_PLAIN_CONDITION = "cutting it would drop a condition"

HARMS = {  # by the name of a guard
    "quotation": "cutting it would change a quotation",
    "source": f"{_PARSER} took it to tell where the claim comes from, and a rule never cuts a claim's source",
    "condition": f"{_PARSER} took it for a condition, and a rule never cuts those",
    "negation": "it has {negations_inside}, which a rule always counts as a negation, whatever the sense, and keeps",
    "qualifier": "it seems to have a word that limits or ranks, like “nearly” or “most”, and a rule never cuts those",
    "reversal": "it has a verb that can mean that something was later undone, and a rule never cuts those",
    "main verb": f"{_PARSER} took “{{root}}” for the sentence's main verb, and a rule never cuts that",
    "argument": f"{_PARSER} took it for a required part of its clause, and a rule never cuts those",
    "scope of a denial": (
        f"the sentence has {{negations_outside}}, and {_PARSER} took this phrase for part of what is denied. "
        "A rule allows no cut there, since the sentence might then deny more"
    ),
    "scope of a superlative": (
        f"{_PARSER} took it to limit a word like “largest” or “most”, and a rule never cuts such a limit"
    ),
    "name": f"{_PARSER} found a name, date or amount that the cut would split, and a rule never splits those",
    "stranded dependent": (
        f"{_PARSER} took other words of the sentence to depend on it, and a rule allows no cut that leaves those behind"
    ),
    "clause opener": "it has a word like “what” or “which”, and a rule keeps that with what seems to be its verb",
    "hanging word": (
        "the source has “{before}” just before it and a pause just after it. "
        "A rule forbids the cut, since it could leave “{before}” with nothing to follow"
    ),
    "list": f"{_PARSER} took it for the end of a list, which would be left without its “and”",
    "pair": f"{_PARSER} took it for half of a pair like “more … than” or “both … and”, and a rule never splits those",
}


def why_guarded(sentence: Sentence, cut: Cut, guard: str) -> str:
    site = Site.of(sentence, cut)
    is_plain_condition = guard == "condition" and any(word.lower in ("if", "unless") for word in site.words)
    harm = (_PLAIN_CONDITION if is_plain_condition else HARMS[guard]).format(
        negations_inside=_negations(site.words),
        negations_outside=_negations(token for token in sentence.tokens if not site.takes(token)),
        root=sentence.root.word,
        before=site.before.word if site.before else "",
    )
    return f"Kept because {harm}."


def _negations(tokens: Iterable[Token]) -> str:
    words = list(dict.fromkeys(token.word for token in tokens if token.lower in NEGATIONS))
    return listed(words) if words else ""
