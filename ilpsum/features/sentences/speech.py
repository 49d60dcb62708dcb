"""How likely a spoken sentence is to be broken, once its hesitations are out: a fragment, a restart or a muddle."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from scipy.special import expit

from ilpsum.analysis.document import RawSentence, Sentence, Token
from ilpsum.analysis.splitting import SKIPPED
from ilpsum.features.cues import CueWeights
from ilpsum.features.sentences.context import unquoted
from ilpsum.features.sentences.seams import load_seam_model
from ilpsum.support.folders import SHIPPED, reading_model
from ilpsum.support.lexicon import REPORTING, SUBJECTS
from ilpsum.support.words import STOP_WORDS

_WORD = re.compile(r"\w+|[,?]")
_HESITATION = re.compile(f"(?<=[^{SKIPPED}]){SKIPPED}{{2,}}")
_SHORT = "a|i|am|an|as|at|be|by|do|go|he|if|in|is|it|me|my|no|of|oh|ok|on|or|so|to|up|us|we"
_SIGNS = {
    "stray letters": re.compile(rf"(?<![^ ])(?!(?:{_SHORT}) )[a-z]{{1,2}} (?=\w)"),
    "vague": re.compile(r"(?i)\b(?:you know|I mean|I dunno|yeah|okay|oh|sorry|well,|like,|or something|whatever)"),
    "false start": re.compile(  # a word that needs more after it, and then a new clause
        r"\b(?:to|[Tt]he|an?|my|our|of|gonna|[Ww]e|[Ii]t|\w+['’](?:s|re|m|ve|ll)) "
        r"(?:I|we|they|he|she|because|\w+['’](?:re|m|ve|ll)|it['’]s)\b|n['’]t \w+n['’]t\b"
    ),
    "article alone": re.compile(r"(?i)\b(?:the|an?) (?:the|an?|my|his|this|these|that|to|of|for|with|in|when|what) "),
    "two prepositions": re.compile(r"\b(?:of|for|to|with|from|at) (?:of|for|to|with|on|from|at|in) "),
    "capital inside": re.compile(r"[a-z] (?:The|This|That|It|We|You|So|And|But|If|Well|Yeah|Okay|Maybe|No|Right)\b"),
    "clause alone": re.compile(
        r"^(?:(?:And|So|But|Or),? )?"
        r"(?i:(?:even |especially |just )?(?:if|though|when)|because|'?cause|whether|although|which|unless)\b"
        r"(?!.*(?:, |\bthen\b|\?))"
    ),
    "break": re.compile(r"\w- | (?:—|–|--|\.\.\.|…) "),
    "stop inside": re.compile(r"""[.?]"? \S|\""""),
}
_RARE = ("stray letters", "false start", "article alone", "clause alone", "stop inside", "break")
_THREE_LETTERS = re.compile(r"(?<= )[a-z]{3}(?= \w)")  # an uncommon one is more often a word broken off
_FILLER = re.compile(
    r"\b(?:you know|I mean|[Yy]eah|blah|and stuff|or (?:something|whatever)\W*$|sorta|kinda"
    r"|(?:just|really|is|['’]s|was|be|have|to|can|will|of|for|and) (?:like|(?:sort|kind) of)\b)|^Like |, like\b"
    r"|(?<!a )(?<!the )(?<!this )(?<!that )(?<!what )(?<!some )(?<!any )\b(?:sort|kind) of\b|\b[Oo]kay\b"
)
_ASIDE = re.compile(r", (?:(?:you know|I mean|like|u[hm]|sort of|kind of),|(?<=You know, )|(?<=I mean, )|(?<=Like, ))")
_FEWEST_ASIDES, _CHARACTERS_AN_ASIDE = 3, 1_500
_SMALL_WORDS = STOP_WORDS | frozenset(", ? just like gonna yeah okay does did don think mean m ll ve d right".split())
_PAIRED = frozenset(", the a of to and or as in on for that s t".split())  # these often recur close together
_NEAR, _RESTART_REACH = 3, 6  # words
_TAKE_A_CLAUSE = REPORTING | frozenset("be know mean see guess feel find suppose assume want make let wonder".split())
_EMPHASIS = 4  # a sign is given so many times, so that the penalty on weights spares it
_FEWEST_SEAMS, _MOST_SEAMS, _STEPS = 0.03, 3.0, 8  # the cue is given once for each step on a log scale
_FINITE = ("VBD", "VBZ", "VBP", "MD")


@dataclass(frozen=True, slots=True)
class SpeechModel:
    """Two linear models. `text` is an outline's, which shows where hesitations were."""

    by_words: CueWeights
    by_parse: CueWeights

    def unparsed(self, text: str, raw: RawSentence) -> float:
        return float(expit(self.by_words.score(word_cues(text, raw))))

    def parsed(self, text: str, sentence: Sentence) -> float:
        return float(expit(self.by_parse.score(parse_cues(text, sentence))))


@cache
def load_speech_model() -> SpeechModel:
    folder = SHIPPED / "speech"
    with reading_model(folder, "speech"):
        return SpeechModel(CueWeights.load(folder / "words.json.gz"), CueWeights.load(folder / "parse.json.gz"))


def word_cues(text: str, raw: RawSentence) -> list[str]:
    """Content words are blanked, so that no topic is learned."""
    words = _WORD.findall(raw.text.lower())
    blanked = [word if word in _SMALL_WORDS else "_ing" if word.endswith("ing") else "_" for word in words]
    signs = [name for name, pattern in _SIGNS.items() if pattern.search(raw.text)]
    signs += set(_restarts(words))
    if {"i", "we", "you", "it", "they", "he", "she", "is", "are", "was", "s"}.isdisjoint(words):
        signs.append("no common subject")
    hesitations = len(_HESITATION.findall(text, raw.start, raw.end))
    counts = ["hesitation"] * min(hesitations, 6) + ["eight words"] * min(len(words) // 8, 8)
    seams = float(load_seam_model().chances(raw.text).sum())
    counts += ["seam"] * round(_STEPS * math.log(min(max(seams, _FEWEST_SEAMS), _MOST_SEAMS) / _FEWEST_SEAMS))
    pairs = set(map(" ".join, pairwise(["^", *blanked, "$"])))
    return [*signs * _EMPHASIS, *counts, *sorted(pairs)]


def parse_cues(text: str, sentence: Sentence) -> list[str]:
    root, tags = sentence.root, ["^", *(token.tag for token in sentence.tokens), "$"]
    signs = {sign for token in sentence.tokens if (sign := _looseness(token))}
    signs.add("statement" if is_statement(root) else "fragment")
    if root.child("mark") or sentence.tokens[0].lower == "which":
        signs.add("subordinate")
    shapes = {*map(" ".join, pairwise(tags)), *(f"{token.pos} as {token.dep}" for token in sentence.tokens)}
    shapes |= {*map(" ".join, zip(tags, tags[1:], tags[2:], strict=False)), *_mixed_pairs(sentence)}
    shapes |= {f"{token.tag} as {token.dep} of {token.head.tag}" for token in sentence.tokens}
    shapes |= {f"root {root.tag}", *(f"root has {child.dep}" for child in root.children)}
    return [*word_cues(text, sentence.raw), *sorted(signs) * _EMPHASIS, *sorted(shapes)]


def stumbles(text: str) -> bool:
    """Whether it has a sign that is too rare among the labels to be given its due weight."""
    is_stray = any(word not in load_seam_model().numbers for word in _THREE_LETTERS.findall(text))
    return is_stray or any(_SIGNS[name].search(text) for name in _RARE)


def has_filler(text: str) -> bool:
    """One that cannot simply be left out as a hesitation is, since the same words may be meant."""
    return bool(_FILLER.search(text))


def has_aside(text: str) -> bool:
    """A filler that commas set off, and so is not meant. A writer who quotes one means it."""
    return bool(_ASIDE.search(text) and _ASIDE.search(unquoted(text)))


def is_casual(sentences: list[RawSentence]) -> bool:
    """Whether the text is unrehearsed talk, though its transcriber left out the pauses."""
    asides, size = sum(has_aside(raw.text) for raw in sentences), sum(len(raw.text) for raw in sentences)
    return asides >= max(_FEWEST_ASIDES, size / _CHARACTERS_AN_ASIDE)


def is_statement(root: Token) -> bool:
    """It has a finite verb and its subject, or is an instruction."""
    verbs = [root, *(child for child in root.children if child.dep in ("aux", "auxpass"))]
    if root.child(*SUBJECTS, "csubjpass"):
        return any(verb.tag in _FINITE for verb in verbs) or root.tag in ("VB", "VBN")
    return root.tag == "VB" and not any(verb.tag == "TO" for verb in verbs)


def _mixed_pairs(sentence: Sentence) -> Iterator[str]:
    """Neighbours, with each content word given as its tag."""
    marks = [token.lower if token.lower in _SMALL_WORDS else token.tag for token in sentence.tokens]
    return map(" before ".join, pairwise(["^", *marks, "$"]))


def _restarts(words: list[str]) -> Iterator[str]:
    """A speaker who starts again says a word or two again: "a hard a very hard shell", "the joy the joystick"."""
    for place, word in enumerate(words):
        near = words[place + 1 : place + _NEAR + 1]
        if word not in _PAIRED and word in near:
            yield "word again"
        elif word not in _SMALL_WORDS and any(other != word and other.startswith(word) for other in near):
            yield "word begun"
        elif near and (word, near[0]) in pairwise(words[place + 2 : place + _RESTART_REACH + 2]):
            yield "pair again"


def _looseness(token: Token) -> str | None:
    """How a word lacks a place in its clause, as after a false start."""
    if token.dep in ("dep", "intj", "parataxis") and token.is_word:
        return "unattached"
    if token.dep == "ccomp" and token.head.lemma not in _TAKE_A_CLAUSE and not token.child("mark"):
        return "run together"
    if token.lower in ("a", "an", "the") and token.dep != "det":
        return "no noun"
    if token.dep == "prep" and not token.children:
        return "no object"
    roles = [child.dep for child in token.children]
    return "two of one part" if roles.count("det") > 1 or sum(role in SUBJECTS for role in roles) > 1 else None
