"""What the learned guard measures about a cut. Nothing depends on the rule that proposed it."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

from ilpsum.analysis.codes import DEPS, ENTITIES, TAGS
from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.punctuation import is_dash, token_at
from ilpsum.support.lexicon import LIGHT_NOUNS, NEGATIONS, PLAIN_ADJECTIVES, PLAIN_ADVERBS, REPORTING, SUBJECTS, VERBS
from ilpsum.units.guards.site import Site

Row = dict[str, float]

AMOUNTS = {"MONEY", "PERCENT", "CARDINAL", "QUANTITY"}
COMPLEMENTS = {"dobj", "attr", "acomp", "ccomp", "xcomp", "oprd", "agent", "prep", "dative"}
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
    prepositions: Counter[str]

    @classmethod
    def of(cls, sentence: Sentence) -> "Outline":
        tokens, root = sentence.tokens, sentence.root
        entities = [token for token in tokens if token.begins_entity]
        words = [token.index for token in tokens if token.is_word]
        columns: Row = {
            "sentence_words": len(words),
            "root_is_finite": root.tag in _FINITE or root.child("aux", "auxpass") is not None,
            "root_subjects": sum(child.dep in SUBJECTS for child in root.children),
            "unsure_arcs": sum(token.dep in _UNSURE_DEPS for token in tokens),
            "dashes": sum(map(is_dash, tokens)),
        }
        return cls(
            columns,
            words,
            commas=[token.index for token in tokens if token.word == ","],
            times=[token.index for token in entities if token.entity in _TIMES],
            amounts=[token.index for token in entities if token.entity in AMOUNTS],
            names=[token.index for token in tokens if token.pos == "PROPN"],
            extremes=[token.index for token in tokens if _is_extreme(token)],
            prepositions=Counter(token.lower for token in tokens if token.dep == "prep"),
        )


def _is_extreme(word: Token) -> bool:
    return word.tag in ("JJS", "RBS") or word.entity == "ORDINAL" or word.lower in _EXTREMES


def cut_columns(site: Site, outline: Outline) -> Row:
    clause = clause_verb(site)
    return {
        **outline.columns,
        **_counts(site, outline, clause),
        **_edges(site),
        **_phrase(site, outline),
        **_governor(site),
        **_scope(site, clause),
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
    before, after, cut = site.before, site.after, site.cut
    following = token_at(site.sentence, cut.stop + 1) if after and not after.is_word else after
    opens = before is None or site.pause_before
    return {
        "pause_before": site.pause_before,
        "pause_after": site.pause_after,
        "set_off": opens and site.pause_after,
        "in_brackets": site.in_brackets,
        "in_dashes": is_dash(site.tokens[0]) + is_dash(site.tokens[-1]),
        "tag_before": TAGS.get(before.tag, 0) if before else 0,
        "tag_after": TAGS.get(after.tag, 0) if after else 0,
        "follows_amount": bool(before and before.entity in AMOUNTS),
        "follows_governor": before is site.top.head,
        "next_depth": following.depth - site.top.depth if following else -20,
        "next_is_finite": bool(following and following.tag in _FINITE),
        "next_reaches_back": bool(following and following.first < cut.start),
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
        "denies": any(word.lower in NEGATIONS for word in site.words),
        "same_prepositions": outline.prepositions[top.lower],
        "distance": top.index - top.head.index,
    }


def _governor(site: Site) -> Row:
    """The word that the cut modifies, and what that word keeps."""
    governor = site.top.head
    kept = [child for child in governor.children if child.is_word and not site.takes(child)]
    complements = [child for child in kept if child.index > governor.index and child.dep in COMPLEMENTS]
    determiner = governor.child("det")
    return {
        "governor_dep": DEPS.get(governor.dep, 0),
        "governor_tag": TAGS.get(governor.tag, 0),
        "governor_is_name": governor.pos == "PROPN",
        "governor_is_light": governor.lemma in LIGHT_NOUNS,
        "governor_is_definite": bool(determiner and determiner.lower == "the"),
        "governor_is_listed": governor.dep in ("conj", "appos") or any(c.dep in ("conj", "appos") for c in kept),
        "governor_keeps": len(kept),
        "complements_before": sum(child.index < site.cut.start for child in complements),
        "complements_left": len(complements),
        "gap": site.cut.start - governor.index,
        "governor_words_after": governor.stop - site.cut.stop,
    }


def _scope(site: Site, verb: Token) -> Row:
    """What the cut may be limiting: an amount, an extreme, a modal or a span of time."""
    helpers = [child for child in verb.children if child.dep in ("aux", "auxpass")]
    near = [word for above in site.governors() for word in (above, *above.children) if not site.takes(word)]
    subject = verb.child(*SUBJECTS)
    return {
        "verb_is_root": verb is site.sentence.root,
        "verb_is_be": verb.lemma == "be",
        "verb_reports": verb.lemma in REPORTING,
        "verb_is_present": any(word.tag in ("VBZ", "VBP") for word in (verb, *helpers)),
        "verb_is_modal": any(helper.tag == "MD" for helper in helpers),
        "verb_is_perfect": any(helper.lemma == "have" for helper in helpers),
        "verb_is_passive": any(helper.dep == "auxpass" for helper in helpers),
        "verb_is_joined": verb.dep == "conj" or verb.child("conj") is not None,
        "subject_is_name": bool(subject and subject.pos == "PROPN"),
        "subject_is_inverted": bool(subject and subject.index > verb.index),
        "in_subject": bool(subject and subject.first <= site.cut.start < subject.stop),
        "under_amount": any(word.entity in AMOUNTS for word in near),
        "under_extreme": any(map(_is_extreme, near)),
        "under_comparison": any(word.tag in ("JJR", "RBR") for word in near),
        "under_condition": any(word.lower in ("if", "unless", "until", "when") for word in near),
    }
