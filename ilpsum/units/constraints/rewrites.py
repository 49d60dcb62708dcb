"""The words that replace a pronoun: a short name, with its possessive or its contraction put right."""

from ilpsum.analysis.coreference.agreement import agreement, pronoun_class
from ilpsum.analysis.coreference.mentions import name_span
from ilpsum.analysis.document import Document, Token
from ilpsum.render.line import Replacement
from ilpsum.support import lexicon

_LONGEST = 5  # tokens
_RECENT = 4  # sentences; after a longer run of pronouns, the text has often moved on to somebody else
_EXPANSIONS = {"'re": "are", "'ve": "have", "'ll": "will"}


def name_for(document: Document, chain: list[Token], pronoun: Token) -> tuple[Token, str] | None:
    """The earlier mention whose words can stand for the pronoun, and those words. A name beats a description."""
    kind = pronoun_class(pronoun)
    nouns = [token for token in chain if token.index < pronoun.index and token.pos in ("NOUN", "PROPN")]
    if not nouns or pronoun.sentence - nouns[-1].sentence > _RECENT:
        return None
    if kind in ("he", "she"):  # "the man" says no more than "he", and is more often wrong
        named = any(noun.entity == "PERSON" for noun in nouns) and not _has_local_reading(document, pronoun, kind)
        nouns = [noun for noun in nouns if named and noun.pos == "PROPN"]
    for noun in sorted(nouns[:12], key=lambda token: token.pos != "PROPN"):
        plural = noun.tag in ("NNS", "NNPS")
        if plural == (kind == "they") and not (plural and noun.child("conj")):
            words = _name(document, noun, kind) if noun.pos == "PROPN" else _description(document, noun)
            if words:
                return noun, words
    return None


def _has_local_reading(document: Document, pronoun: Token, kind: str) -> bool:
    """As in "Before his round, the champion rested", where a name would seem to be somebody else."""
    subject = document.numbered[pronoun.sentence].root.child("nsubj", "nsubjpass")
    if subject is None or subject.first <= pronoun.index < subject.stop:
        return False
    fits = subject.lower == "one" or (subject.pos == "NOUN" and agreement(subject, kind) > 0)
    return fits and pronoun.dep in ("poss", "nsubj", "nsubjpass")


def _plain(tokens: list[Token]) -> bool:
    return len(tokens) <= _LONGEST and all(token.is_word or token.word in ("-", "&") for token in tokens)


def _name(document: Document, noun: Token, kind: str | None) -> str | None:
    start, stop = name_span(document, noun)
    tokens = document.tokens
    while start > 1 and not tokens[start].spaced and "-" in (tokens[start].word, tokens[start - 1].word):
        start -= 1
    personal = kind in ("he", "she")
    if not _plain(tokens[start:stop]) or (personal and noun.entity not in ("PERSON", "ORG", "GPE", "")):
        return None
    if (not personal and noun.entity == "PERSON") or (stop < len(tokens) and tokens[stop].word == "-"):
        return None
    if tokens[start].lower == "the":
        return f"the {document.spelling(start + 1, stop)}" if start + 1 < stop else None
    article = noun.child("det")
    if article and article.index == start - 1:
        return f"the {document.spelling(start, stop)}" if article.lower == "the" else None
    return document.spelling(start, stop) if personal or article is None else None


def _description(document: Document, noun: Token) -> str | None:
    """ "the" and the words up to the noun. A phrase that needs more than those to name its referent gets none."""
    article, before = noun.child("det"), document.tokens[noun.first : noun.index + 1]
    if noun.child("poss", "prep", "relcl", "acl") or noun.lemma in lexicon.LIGHT_NOUNS:
        return None
    if article is None or article is not before[0] or article.lower not in ("a", "an", "the") or not _plain(before):
        return None
    return f"the {document.spelling(article.index + 1, noun.index + 1)}"


def replacement(document: Document, pronoun: Token, words: str) -> Replacement | None:
    """None for a reflexive, inside a quotation, and wherever a noun would not read well."""
    if pronoun.quoted or pronoun.lower.endswith(("self", "selves")) or pronoun.lower in ("hers", "theirs"):
        return None
    if pronoun.lower == "them":
        return None  # the ranker is wrong about it as often as right, however sure it is
    after = document.tokens[pronoun.index + 1 : pronoun.index + 2]
    if after and (after[0].lower in ("own", "both", "all", "each", "or", "/") or after[0].dep == "prt"):
        return None
    if pronoun.tag == "PRP$" or pronoun.lower in ("his", "its", "their"):
        mark = "’" if "’" in document.text else "'"
        plural = pronoun.lower == "their" and words.endswith("s")
        return Replacement(pronoun.index, pronoun.index + 1, words + mark + "s" * (not plural))
    if after and not after[0].spaced and after[0].is_word:
        verb = _expansion(after[0])
        return Replacement(pronoun.index, pronoun.index + 2, f"{words} {verb}") if verb else None
    return Replacement(pronoun.index, pronoun.index + 1, words)


def _expansion(clitic: Token) -> str | None:
    perfect = clitic.head is not clitic and (clitic.head.tag == "VBN" or clitic.head.child("auxpass") is not None)
    if clitic.lower == "'d":
        return "had" if perfect and clitic.tag != "MD" else "would"
    if clitic.lower == "'s":
        following = clitic.head.child("dobj") or any(
            child.lower == "been" for child in (clitic.head, *clitic.head.children)
        )
        if clitic.head.lower == "got" or (perfect and following):
            return "has"
        return None if clitic.head.tag == "VBN" and clitic.head is not clitic else "is"  # "he's left" could be either
    return _EXPANSIONS.get(clitic.lower)
