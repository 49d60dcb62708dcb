"""Whether a sentence is still whole without a cut."""

from itertools import pairwise

from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.punctuation import is_dash, precedes_pause, token_at
from ilpsum.support import lexicon
from ilpsum.support.lexicon import VERBS
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.guards.modifiers import is_optional

_OPTIONAL = {"prep", "advmod", "npadvmod", "amod", "appos", "relcl", "acl", "advcl", "conj", "cc", "intj"}
_FINITE = ("VBD", "VBZ", "VBP", "MD")


def keeps_grammar(sentence: Sentence, cut: Cut, words: list[Token], tops: list[Token]) -> bool:
    if any(c.is_word and not cut.start <= c.index < cut.stop for word in words for c in word.children):
        return False
    if any(word.tag.startswith("W") and not _clause_is_inside(word, cut) for word in words):
        return False  # as with the "in which" of a clause that stays
    if any(word.dep == "relcl" and any(map(_is_cleft, word.ancestors())) for word in words):
        return False
    before, after = token_at(sentence, cut.start - 1), token_at(sentence, cut.stop)
    if _splits_name(words[0]) or (after and _splits_name(after)):
        return False
    if cut.kind == "title":
        return not (before and before.word == "," and _ends_a_place(token_at(sentence, cut.start - 2)))
    if after and after.word == "," and tops[-1].dep != "appos" and _opens_appositive(sentence, cut):
        return False  # the name after the comma may belong to the cut, whatever the parser says
    at_end = precedes_pause(sentence, cut.stop - 1)
    if before and at_end and _cannot_end(sentence, before):
        return False
    if not before and after and (after.tag in _FINITE or after is sentence.root) and sentence.tokens[-1].word != "?":
        return False  # as in "So began the story"
    if after and (after.word == ":" or after.lower in ("of", "than", "ago") or (is_dash(after) and not before)):
        return False
    if after and after.tag == "``" and words[-1].head.dep == "prep" and words[0].index < words[-1].index:
        return False  # the phrase runs on into a title, as in 'by the famous "Emma" author'
    if before and words[0].lower in ("after", "before") and _is_a_lapse(sentence, before):
        return False
    if _breaks_comparison(sentence, cut, words[0]) or (not at_end and _runs_on(sentence, cut)):
        return False
    if _leaves_a_tail(sentence, cut, words[-1]):
        return False
    return all(top.dep in _OPTIONAL and is_optional(sentence, top, tops) for top in tops)


def _cannot_end(sentence: Sentence, token: Token) -> bool:
    """Whether a phrase that stopped at the token would be left hanging, as with "to" or "a long"."""
    earlier = token_at(sentence, token.index - 1)
    if token.tag == "JJ" and earlier and earlier.lower in ("a", "an"):
        return True
    return token.tag in ("DT", "CC", "TO", "PRP$", "MD", "IN", "WDT") or token.word == ":" or is_dash(token)


def _ends_a_place(token: Token | None) -> bool:
    """As in "a Salem, Oregon, police officer Ann Lee", where the place belongs to the title."""
    return token is not None and token.entity == "GPE" and token.dep in ("nmod", "appos", "compound")


def _is_a_lapse(sentence: Sentence, noun: Token) -> bool:
    """As in "minutes after the crash", which says nothing without its event."""
    earlier = token_at(sentence, noun.index - 1)
    return noun.lemma in lexicon.TIME_UNITS and not (earlier and earlier.lower in ("last", "this", "next"))


def _breaks_comparison(sentence: Sentence, cut: Cut, first: Token) -> bool:
    """Whether the cut parts a comparative from its "than", or takes the middle or the second half of "as well as"."""
    halves = [token for token in sentence.tokens if token.tag in ("JJR", "RBR") or token.lower in ("than", "rather")]
    for half, than in pairwise(halves):
        if than.lower == "than" and (cut.start <= half.index < cut.stop) != (cut.start <= than.index < cut.stop):
            return True
    earlier = sentence.tokens[: cut.start - sentence.start]
    if earlier and earlier[-1].lower == "as" and first.pos in ("ADV", "ADJ"):
        return True
    return first.lower == "as" and any(token.lower == "as" and token.tag == "RB" for token in earlier)


def _leaves_a_tail(sentence: Sentence, cut: Cut, last: Token) -> bool:
    """Whether what follows belongs to the cut: an abbreviation's stop, a time zone, or a question joined to it."""
    tail = sentence.tokens[cut.stop - sentence.start :][:3]
    if len(tail) < 2:
        return False
    joined = tail[0].lower == "and" and any(token.tag == "WRB" for token in tail)
    return joined or (tail[0].word == "." and tail[1].is_word) or (last.entity == "TIME" and tail[1].lower == "time")


def _runs_on(sentence: Sentence, cut: Cut) -> bool:
    """Whether a cut stops inside a clause or a naming phrase that it began, which only a wrong parse allows."""
    commas = [t for t in cut.tokens(sentence)[1:-1] if t.word == "," and t.head.pos in ("NOUN", "PROPN", *VERBS)]
    stray = len(commas) == 1 and not any(t.dep == "amod" and t.stop == commas[0].index for t in sentence.tokens)
    return stray or any(t.dep == "appos" and t.first == cut.stop for t in sentence.tokens)


def _opens_appositive(sentence: Sentence, cut: Cut) -> bool:
    following = token_at(sentence, cut.stop + 1)
    if following and following.quote > 0 and cut.kind in ("fronted phrase", "phrase"):
        return True  # a title
    return any(t.dep == "appos" and t.head.index < cut.start and t.first == cut.stop + 1 for t in sentence.tokens)


def _clause_is_inside(word: Token, cut: Cut) -> bool:
    verb = next((above for above in word.ancestors() if above.pos in VERBS), word)
    return cut.start <= verb.index < cut.stop


def _splits_name(token: Token) -> bool:
    return bool(token.entity) and not token.begins_entity


def _is_cleft(noun: Token) -> bool:
    """As in "it was Ann who won"."""
    subject = noun.head.child("nsubj")
    return noun.dep == "attr" and noun.pos == "PROPN" and subject is not None and subject.lower == "it"
