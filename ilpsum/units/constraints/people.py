"""People's full names, found in a text's spelling, since the sentence that gives one may not have been parsed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ilpsum.analysis.coreference.agreement import rules
from ilpsum.analysis.document import RawSentence
from ilpsum.analysis.outline import Outline
from ilpsum.analysis.splitting import SKIPPED
from ilpsum.support import lexicon
from ilpsum.support.words import STOP_WORDS

PARTICLES = frozenset("al bin da das de del della den der di do dos du el ibn la le st. ten ter van von".split())
_SUFFIXES = frozenset({"Jr", "Sr", "II", "III", "IV"})
_TITLES = lexicon.ROLES | frozenset(  # person nouns that are also given names, and short forms, which no list has
    """mr. mrs. ms. miss mr mrs ms dr sir dame lord lady king queen prince princess duke earl baron pope bishop
    major marshal sheikh saint prof. det. pvt. pfc. spc. cpl. cmdr. supt. insp. hon. fr.""".split()
)
_DATES = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
_MOST_GIVEN = 3  # names before the surname

_SHORT_FORMS = "|".join(sorted(title[:-1].capitalize() for title in _TITLES | PARTICLES if title.endswith(".")))
_LETTER = rf"(?:[^\W\d_]|{SKIPPED})"
_CAPITAL = "[" + "".join(letter for letter in map(chr, range(0x250)) if letter.isupper()) + "]"
_WORD = rf"(?:{_CAPITAL}\.)+|(?:{_SHORT_FORMS})\.|(?:[ae]l-|d['’])?{_CAPITAL}{_LETTER}*(?:(?:-|['’](?!s\b)){_LETTER}+)*"
_LINK = "|".join(sorted(particle for particle in PARTICLES if particle.isalpha()))
_RUN = re.compile(rf"(?<![\w@/'’-])(?:(?:{_LINK})\s+){{0,2}}(?:{_WORD})(?:\s+(?:(?:{_LINK})\s+){{0,2}}(?:{_WORD}))*")
_SPACED = re.compile(rf"[^\s{SKIPPED}]\S*")
_WORD_BEFORE = re.compile(r"(\w+)\s+$")
_PLACING = frozenset({"in", "near", "outside", "across", "throughout"})


@dataclass(frozen=True, slots=True)
class Run:
    """Capitalized words in a row, with the particles among them: "Foreign Minister Ana de Soto"."""

    sentence: RawSentence
    words: tuple[str, ...]
    starts: tuple[int, ...]  # each word's offset in the text
    end: int
    before: str  # the word before it, in lower case, if only a space lies between
    opens: bool  # it begins its sentence, where any word has a capital

    def without_first(self) -> "Run":
        return Run(self.sentence, self.words[1:], self.starts[1:], self.end, self.words[0].lower(), False)

    @property
    def surname(self) -> int:
        """Where the last word begins, with its particles."""
        start = len(self.words) - 1
        while start and self.words[start - 1].lower() in PARTICLES:
            start -= 1
        return start


@dataclass(frozen=True, slots=True)
class FullName:
    words: tuple[str, ...]
    start: int  # its offset in the text
    is_sure: bool  # a known given name or a title shows that it is a person's

    @property
    def person(self) -> tuple[str, str]:
        """The same with and without middle names."""
        return self.words[0], _key(self.words[-1])


class People:
    """The runs of a whole text. Only the sentences that have a word are searched for its runs."""

    def __init__(self, outline: Outline) -> None:
        self.parses, self.annotated = outline.parses, outline.annotated
        self.text, self.sentences = outline.text, outline.sentences
        self._by_sentence: dict[int, list[Run]] = {}
        self._by_word: dict[tuple[int, str], list[Run]] = {}
        self._named: dict[tuple[int, str], list[FullName]] = {}

    def runs_in(self, number: int) -> list[Run]:
        if number not in self._by_sentence:
            self._by_sentence[number] = list(_runs(self.text, self.sentences[number]))
        return self._by_sentence[number]

    def _runs_with(self, passage: int, word: str) -> list[Run]:
        key = _key(word)
        if (passage, key) not in self._by_word:
            capitalized = word[0].upper() + word[1:]
            small = key if key in PARTICLES or not key.islower() else capitalized  # as in "van" and "al-Amin"
            having = [raw for raw in self.sentences if capitalized in raw.text or small in raw.text]
            runs = (run for raw in having if raw.block.passage == passage for run in self.runs_in(raw.index))
            self._by_word[passage, key] = [run for run in runs if key in map(_key, run.words)]
        return self._by_word[passage, key]

    def named(self, passage: int, word: str) -> list[FullName]:
        """The first full name of each person whose surname this word is, or else whose first name."""
        key = passage, _key(word)
        if key not in self._named:
            names = [name for run in self._runs_with(passage, word) if (name := self.full_name(run))]
            fitting = [name for name in names if name.person[1] == key[1]]
            first: dict[tuple[str, str], FullName] = {}
            for name in fitting or [name for name in names if name.words[0] == word]:
                first.setdefault(name.person, name)
            self._named[key] = list(first.values())
        return self._named[key]

    def names_a_thing(self, passage: int, word: str, name: FullName) -> bool:
        """Whether the word also seems to name a place or a firm: "in Washington", or "Ford" before any "Henry Ford"."""
        is_placed = any(run.surname == 0 and run.before in _PLACING for run in self._runs_with(passage, word))
        return is_placed or self.comes_late(passage, word, name)

    def comes_late(self, passage: int, word: str, name: FullName) -> bool:
        """Whether the word stands alone before the text gives this full name."""
        return any(run.surname == 0 and run.starts[0] < name.start for run in self._runs_with(passage, word))

    def full_name(self, run: Run) -> FullName | None:
        """The name that ends the run, without the titles and other words before it."""
        words, start, given = run.words, run.surname, 0
        if run.before == "the" and not any(map(_is_title, words[:-1])):
            return None
        for at in reversed(range(start)):
            word = words[at]
            if word.lower() in PARTICLES or _is_initial(word):
                continue
            if given == _MOST_GIVEN or not _may_be_given(word):
                break
            if not is_given_name(word) and (is_given_name(words[start]) and given or self._is_opener(run, at)):
                break
            start, given = at, given + 1
        if not given and start and _is_initial(words[start - 1]) and words[start - 1] not in ("U.S.", "U.N.", "U.K."):
            while start and _is_initial(words[start - 1]):
                start -= 1
        if start == run.surname or words[-1].isupper():
            return None
        title = words[start - 1] if start else run.before
        return FullName(words[start:], run.starts[start], is_given_name(words[start]) or _is_title(title))

    def _is_opener(self, run: Run, at: int) -> bool:
        """Whether the word has its capital only because it begins a sentence. Only a parser can tell."""
        if at or not run.opens:
            return False
        if self.annotated:
            tags = [token.tag for token in self.annotated.numbered[run.sentence.index].tokens]
        else:
            tags = self.parses.of([run.sentence.text])[0]["tags"]
        return next((tag for tag in tags if tag[:1].isalpha()), "") != "NNP"


def is_given_name(word: str) -> bool:
    first = word.split("-")[0]
    return first in rules().male_names or first in rules().female_names


def _key(word: str) -> str:
    """ "Al-Amin" and "al-Amin" are one name."""
    return word[0].lower() + word[1:]


def _is_initial(word: str) -> bool:
    return word.isupper() and (word.endswith(".") or len(word) == 1) and word not in ("A", "I")


def _is_title(word: str) -> bool:
    if word.lower() in _TITLES:
        return True
    nouns, last = rules().person_words, word.split("-")[-1]
    return not is_given_name(word) and not {word, word.lower(), last.lower()}.isdisjoint(nouns)


def _may_be_given(word: str) -> bool:
    is_plain = word.lower() in STOP_WORDS and not is_given_name(word)
    return not (is_plain or word.isupper() or word.lower() in _DATES or _is_title(word))


def _runs(text: str, raw: RawSentence) -> Iterator[Run]:
    for match in _RUN.finditer(text, raw.start, raw.end):
        found = [
            (word[0].replace(SKIPPED, ""), word.start(), word.end()) for word in _SPACED.finditer(text, *match.span())
        ]
        if len(found) > 1 and found[-1][0] in _SUFFIXES:
            found.pop()
        words, starts, ends = zip(*found, strict=True)
        leading = text[max(raw.start, match.start() - 30) : match.start()]
        before = _WORD_BEFORE.search(leading)
        opens = not any(map(str.isalnum, leading)) or leading.endswith(('"', "“", ": "))
        yield Run(raw, words, starts, ends[-1], before[1].lower() if before else "", opens)
