"""coreferee's English rules: may a pronoun refer to this noun, and does "it" refer at all?

The rules are asked about single pairs, on small spaCy documents. Their whole-document pass costs as
much as parsing, and needs no more than the answers given here.
"""

from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from ilpsum.analysis.document import Sentence, Token

PRONOUNS = {
    **dict.fromkeys(("he", "him", "his", "himself"), "he"),
    **dict.fromkeys(("she", "her", "hers", "herself"), "she"),
    **dict.fromkeys(("it", "its", "itself"), "it"),
    **dict.fromkeys(("they", "them", "their", "theirs", "themselves"), "they"),
}
_MORPHOLOGY = {
    "he": "Gender=Masc|Number=Sing|Person=3",
    "she": "Gender=Fem|Number=Sing|Person=3",
    "it": "Gender=Neut|Number=Sing|Person=3",
    "they": "Number=Plur|Person=3",
}
_STAND_INS: dict[frozenset[str], str] = {}  # the first lemma that was met in just these lists


def pronoun_class(token: Token) -> str | None:
    """ "he", "she", "it" or "they" for any form of a third-person pronoun."""
    return PRONOUNS.get(token.lower) if token.pos == "PRON" and token.word != "IT" else None


@cache
def rules() -> Any:
    """coreferee's own factory keeps the word lists as lists, and takes a second to compare two of them."""
    from coreferee.lang.en.language_specific_rules import LanguageSpecificRulesAnalyzer

    analyzer = LanguageSpecificRulesAnalyzer()
    for language in ("en", "common"):
        for file in files("coreferee").joinpath("lang", language, "data").iterdir():
            if file.name.endswith(".dat"):
                lines = map(str.strip, file.read_text(encoding="utf-8").splitlines())
                entries = frozenset(line for line in lines if len(line) > 1 and not line.startswith("#"))
                setattr(analyzer, file.name.removesuffix(".dat"), entries)
    analyzer.exclusively_male_names = analyzer.male_names - analyzer.female_names
    analyzer.exclusively_female_names = analyzer.female_names - analyzer.male_names
    return analyzer


@cache
def _vocabulary() -> Any:
    from spacy.vocab import Vocab

    return Vocab()


def _doc(words: list[str], asked: list[int], **columns: Any) -> Any:
    from coreferee.data_model import ChainHolder
    from spacy.tokens import Doc

    doc = Doc(_vocabulary(), words=words, **columns)
    for i in asked:
        doc[i]._.coref_chains = holder = ChainHolder()
        holder.temp_dependent_siblings = []
    return doc


def agreement(noun: Token, pronoun: str) -> int:
    """0 where a pronoun of this class cannot refer to the noun, 1 where that is doubtful, and else 2."""
    if own := pronoun_class(noun):
        return 2 * (own == pronoun)
    if pronoun == "they" and noun.child("conj") and noun.child("cc"):
        return 2
    names = [child.lemma for child in noun.children if child.dep == "compound" and child.pos == noun.pos == "PROPN"]
    number = "Number=Plur" if noun.tag in ("NNS", "NNPS") else "Number=Sing"
    lemmas = tuple(map(_stand_in, (*names[-1:], noun.lemma)))
    return _agreement(lemmas, noun.tag, noun.pos, number, noun.entity == "PERSON", pronoun)


@lru_cache(maxsize=50_000)
def _stand_in(lemma: str) -> str:
    """The rules ask of a lemma only which word lists hold it, so one lemma can answer for all that are listed alike."""
    lists = frozenset(name for name, words in vars(rules()).items() if isinstance(words, frozenset) and lemma in words)
    return _STAND_INS.setdefault(lists, lemma)


@cache
def _agreement(lemmas: tuple[str, ...], tag: str, pos: str, number: str, person: bool, pronoun: str) -> int:
    from coreferee.data_model import Mention

    analyzer, size = rules(), len(lemmas)
    doc = _doc(
        [*(lemma or "_" for lemma in lemmas), pronoun],
        [size - 1, size],
        lemmas=[*lemmas, pronoun],
        tags=[tag] * size + ["PRP"],
        pos=[pos] * size + ["PRON"],
        morphs=[number] * size + [_MORPHOLOGY[pronoun]],
        heads=[size - 1] * size + [size],
        deps=["compound"] * (size - 1) + ["ROOT", "ROOT"],
        ents=["O"] * (size - 1) + ["B-PERSON" if person else "O", "O"],
    )
    return int(analyzer.is_potential_anaphoric_pair(Mention(doc[size - 1]), doc[size], False))


def refers(sentence: Sentence, pronoun: Token) -> bool:
    """False for the "it" of "it is raining" or "it is clear that"."""
    if pronoun.lower != "it":
        return True
    analyzer, tokens, at = rules(), sentence.tokens, pronoun.index - sentence.start
    doc = _doc(
        [token.word if token is pronoun else "_" for token in tokens],
        [at],
        lemmas=[token.lemma for token in tokens],
        tags=["PRP" if token is pronoun else token.tag for token in tokens],
        pos=[token.pos for token in tokens],
        heads=[token.head.index - sentence.start for token in tokens],
        deps=[token.dep for token in tokens],
    )
    doc[at].set_morph(_MORPHOLOGY["it"])
    return bool(analyzer.is_potential_anaphor(doc[at]))
