"""What the learned guard measures about a cut. Nothing depends on the rule that proposed it."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

from ilpsum.analysis.codes import DEPS, ENTITIES, TAGS
from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.punctuation import is_dash
from ilpsum.support.lexicon import LIGHT_NOUNS, PLAIN_ADJECTIVES, PLAIN_ADVERBS, REPORTING, SUBJECTS, VERBS
from ilpsum.units.guards.site import Site

Row = dict[str, float]

_AMOUNTS = {"MONEY", "PERCENT", "CARDINAL", "QUANTITY"}
_COMPLEMENTS = {"dobj", "attr", "acomp", "ccomp", "xcomp", "oprd", "agent", "prep", "dative"}
_TIMES = {"DATE", "TIME"}
_FINITE = {"VBD", "VBZ", "VBP", "MD"}
_EXTREMES = {"only", "all", "every", "each", "any", "last", "same", "top", "record", "no"}
_UNSURE_DEPS = {"dep", "parataxis", "nmod", "csubj", "meta", "intj"}


@dataclass(frozen=True, slots=True)
class Outline:
    """What all the cuts of one sentence share."""

    columns: Row
    words: list[int]  # the indexes of its words, and so on
    commas: list[int]
    times: list[int]
    amounts: list[int]
    names: list[int]
    extremes: list[int]
    lemmas: Counter[str]

    @classmethod
    def of(cls, sentence: Sentence) -> "Outline":
        tokens, root = sentence.tokens, sentence.root
        entities = [token for token in tokens if token.begins_entity]
        words = [token.index for token in tokens if token.is_word]
        columns: Row = {
            "sentence_words": len(words),
            "root_subjects": sum(child.dep in SUBJECTS for child in root.children),
            "unsure_arcs": sum(token.dep in _UNSURE_DEPS for token in tokens),
            "dashes": sum(map(is_dash, tokens)),
        }
        return cls(
            columns,
            words,
            commas=[token.index for token in tokens if token.word == ","],
            times=[token.index for token in entities if token.entity in _TIMES],
            amounts=[token.index for token in entities if token.entity in _AMOUNTS],
            names=[token.index for token in tokens if token.pos == "PROPN"],
            extremes=[token.index for token in tokens if _is_extreme(token)],
            lemmas=Counter(token.lemma for token in tokens),
        )


def _is_extreme(word: Token) -> bool:
    return word.tag in ("JJS", "RBS") or word.entity == "ORDINAL" or word.lower in _EXTREMES


def cut_columns(site: Site, outline: Outline) -> Row:
    clause = clause_verb(site)
    return {
        **outline.columns,
        **_counts(site, outline, clause),
        **_edges(site),
        **_sequel(site),
        **_phrase(site, outline),
        **_governor(site, outline),
        **_claim(site, clause),
    }


def clause_verb(site: Site) -> Token:
    """The nearest verb above the cut."""
    return next((above for above in site.top.ancestors() if above.pos in VERBS), site.sentence.root)


def object_of(phrase: Token) -> Token:
    """What a phrase is about: a preposition's object, a verb's object, or else its own head."""
    return phrase.child("pobj", "pcomp", "dobj", "attr", "acomp") or phrase


def _counts(site: Site, outline: Outline, clause: Token) -> Row:
    """How many words, commas, times and so on go, and how many stay: before, after and in the cut's own clause."""
    row: Row = {}
    for name in ("words", "commas", "times", "amounts", "names", "extremes"):
        indexes = getattr(outline, name)
        start, stop = bisect_left(indexes, site.cut.start), bisect_left(indexes, site.cut.stop)
        in_clause = bisect_left(indexes, clause.stop) - bisect_left(indexes, clause.first)
        row[name + "_cut"] = stop - start
        row[name + "_before"] = start
        row[name + "_after"] = len(indexes) - stop
        row[name + "_left_in_clause"] = in_clause - (stop - start)
    row["words_left"] = row["words_before"] + row["words_after"]
    row["share_cut"] = row["words_cut"] / max(len(outline.words), 1)
    return row


def _edges(site: Site) -> Row:
    before, after = site.before, site.after
    opens = before is None or site.pause_before
    return {
        "pause_before": site.pause_before,
        "pause_after": site.pause_after,
        "set_off": opens and site.pause_after,
        "in_brackets": site.in_brackets,
        "in_dashes": is_dash(site.tokens[0]) + is_dash(site.tokens[-1]),
        "tag_before": TAGS.get(before.tag, 0) if before else 0,
        "tag_after": TAGS.get(after.tag, 0) if after else 0,
        "follows_amount": bool(before and before.entity in _AMOUNTS),
        "follows_governor": before is site.top.head,
        "before_is_light": bool(before and before.lemma in LIGHT_NOUNS),
    }


def next_phrase(site: Site) -> Token | None:
    """The head of the largest phrase that starts at the first word after the cut."""
    rest = site.sentence.tokens[site.cut.stop - site.sentence.start :]
    phrase = next((token for token in rest if token.is_word), None)
    while phrase and phrase.head is not phrase and phrase.head.first >= site.cut.stop:
        phrase = phrase.head
    return phrase


def _sequel(site: Site) -> Row:
    """How the phrase after the cut is attached. Where the parse is wrong, it often belongs to the cut."""
    phrase = next_phrase(site)
    return {
        "next_depth": phrase.depth - site.top.depth if phrase else -20,
        "next_is_listed": bool(phrase and phrase.dep in ("cc", "conj", "appos")),
        "next_is_noun": bool(phrase and phrase.pos in ("NOUN", "PROPN") and phrase.dep not in SUBJECTS),
        "next_is_modifier": bool(phrase and phrase.dep in ("prep", "advcl", "relcl", "acl", "advmod")),
        "next_is_sibling": bool(phrase and phrase.head is site.top.head),
    }


def _phrase(site: Site, outline: Outline) -> Row:
    top, target = site.top, object_of(site.top)
    return {
        "dep": DEPS.get(top.dep, 0),
        "tag": TAGS.get(top.tag, 0),
        "object_entity": ENTITIES.get(target.entity, 0),
        "object_is_bare": target.first == target.index,
        "object_is_plural": target.tag == "NNS",
        "tops": len(site.tops),
        "depth": top.depth,
        "is_aside": site.is_aside,
        "is_plain": top.lower in PLAIN_ADJECTIVES or top.lower in PLAIN_ADVERBS,
        "has_subject": top.child(*SUBJECTS) is not None,
        "has_conjunct": (top.child("conj", "cc") or target.child("conj", "cc")) is not None,
        "verbs_cut": sum(word.pos in VERBS for word in site.words),
        "is_finite": top.tag in _FINITE or any(child.tag in _FINITE and child.dep != "relcl" for child in top.children),
        "same_tense": top.tag == top.head.tag,
        "repeats": outline.lemmas[top.lemma],
        "distance": top.index - top.head.index,
    }


def _governor(site: Site, outline: Outline) -> Row:
    """The word that the cut modifies, and what that word keeps."""
    governor = site.top.head
    kept = [child for child in governor.children if child.is_word and not site.takes(child)]
    complements = [child for child in kept if child.index > governor.index and child.dep in _COMPLEMENTS]
    return {
        "governor_dep": DEPS.get(governor.dep, 0),
        "governor_tag": TAGS.get(governor.tag, 0),
        "governor_is_name": governor.pos == "PROPN",
        "governor_is_light": governor.lemma in LIGHT_NOUNS,
        "governor_is_listed": governor.dep in ("conj", "appos") or any(c.dep in ("conj", "appos") for c in kept),
        "governor_is_repeated": outline.lemmas[governor.lemma] > 1,
        "governor_keeps": len(kept),
        "complements_before": sum(child.index < site.cut.start for child in complements),
        "complements_left": len(complements),
        "gap": site.cut.start - governor.index,
        "governor_words_after": governor.stop - site.cut.stop,
    }


def _claim(site: Site, verb: Token) -> Row:
    """The clause that the cut may be limiting. A general, modal or perfect claim often needs its time or place."""
    helpers = [child for child in verb.children if child.dep in ("aux", "auxpass")]
    subject = verb.child(*SUBJECTS)
    return {
        "verb_is_be": verb.lemma == "be",
        "verb_reports": verb.lemma in REPORTING,
        "verb_is_present": any(word.tag in ("VBZ", "VBP") for word in (verb, *helpers)),
        "verb_is_modal": any(helper.tag == "MD" for helper in helpers),
        "verb_is_perfect": any(helper.lemma == "have" for helper in helpers),
        "verb_is_passive": any(helper.dep == "auxpass" for helper in helpers),
        "verb_is_joined": verb.dep == "conj" or verb.child("conj") is not None,
        "subject_is_name": bool(subject and subject.pos == "PROPN"),
        "in_subject": bool(subject and subject.first <= site.cut.start < subject.stop),
    }
