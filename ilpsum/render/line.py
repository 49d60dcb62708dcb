"""Turn any choice of tokens into printed sentences, repairing commas, capitals, quotes and a/an."""

import re
from collections.abc import Container, Mapping
from dataclasses import dataclass

from ilpsum.analysis.document import Document, Sentence, Token
from ilpsum.analysis.punctuation import BRACKETS, is_dash
from ilpsum.analysis.splitting import SKIPPED
from ilpsum.render.commas import comma_survives

_CLOSING_QUOTES = {"“": "”", "‘": "’", "„": "“", "«": "»", "``": "''", "`": "'"}
_PAUSES = (",", ";", ":")
_STOPS = (".", "!", "?", "…")
_VOWEL_SOUND = re.compile(
    r"(?i:hour|honest|hono|heir|[aio]|e(?!u|we)|u(?!ni[^nmd]|nan|[bcfgklrst][aeiou]|kr|\.|$))|8|1[18](?!\d)|[FHLMNRSX]\b"
)
_SPELLED_VOWEL = "AEFHILMNORSX"


@dataclass(slots=True)
class Atom:
    """A printed token. `start` and `end` are the source it stands for, which is empty for an added mark."""

    text: str
    start: int
    end: int
    kind: str = "copied"
    space: str = ""  # what is printed before it
    token: Token | None = None

    def repair(self, text: str) -> None:
        if text != self.text:
            self.text, self.kind = text, "rewritten" if self.kind == "rewritten" else "repaired"


@dataclass(frozen=True, slots=True)
class Replacement:
    """Text that is printed in place of tokens[start:stop]."""

    start: int
    stop: int
    text: str


def line_text(atoms: list[Atom]) -> str:
    return "".join(atom.space + atom.text for atom in atoms)


def render(
    document: Document, sentence: Sentence, kept: Container[int], replacements: Mapping[int, Replacement] | None = None
) -> list[Atom]:
    """One printed line. A sentence with nothing cut changes only by the marks that balance it."""
    tokens = [token for token in sentence.tokens if token.index in kept]
    shortened = len(tokens) < len(sentence.tokens)
    if shortened:
        tokens = _without_stray_marks(sentence, tokens, kept)
    atoms = _atoms(document, tokens, replacements or {})
    if shortened:
        _repair_articles(atoms)
        _repair_ending(sentence, atoms)
    opening = next((atom for atom in atoms if atom.token and atom.token.is_word), None)
    original = next((token for token in sentence.tokens if token.is_word), None)
    follows_hesitation = document.text[sentence.raw.start] == SKIPPED
    if opening and original and (opening.token is not original or opening.kind == "rewritten" or follows_hesitation):
        word = opening.text.split()[0]
        if word.islower() and not re.search(r"[/@]|\.\w", word) and not original.word.islower():
            opening.repair(opening.text[0].upper() + opening.text[1:])
    return _with_speaker(sentence, _balanced(sentence, atoms))


def _without_stray_marks(sentence: Sentence, tokens: list[Token], kept: Container[int]) -> list[Token]:
    result: list[Token] = []
    for token in tokens:
        pause = token.word in _PAUSES or is_dash(token)
        if token.word == "," and not comma_survives(sentence, token, kept):
            continue
        previous = next((earlier for earlier in reversed(result) if earlier.quote >= 0), None)
        joined = previous is not None and token.index - previous.index > len(result) - result.index(previous)
        if pause and (not any(earlier.is_word for earlier in result) or result[-1].word in BRACKETS):
            continue
        if previous and joined and (previous.word in _PAUSES or is_dash(previous)):
            if token.word == ",":
                continue
            if pause or token.word in BRACKETS.values() or token.word in _STOPS:
                result.remove(previous)
        if result and (BRACKETS.get(result[-1].word) == token.word or result[-1].quote > 0 > token.quote):
            result.pop()
            continue
        result.append(token)
    return result


def _atoms(document: Document, tokens: list[Token], replacements: Mapping[int, Replacement]) -> list[Atom]:
    atoms: list[Atom] = []
    previous: Token | None = None
    for token in tokens:
        if previous and token.index <= previous.index:
            continue
        atom = Atom(document.text[token.start : token.end], token.start, token.end, token=token)
        atom.repair(atom.text.replace(SKIPPED, ""))
        atom.space = _space(document, previous, token) if previous else ""
        previous = token
        if replacement := replacements.get(token.index):
            previous = document.tokens[replacement.stop - 1]
            atom.text, atom.end, atom.kind = replacement.text, previous.end, "rewritten"
        atoms.append(atom)
    return atoms


def _space(document: Document, previous: Token, token: Token) -> str:
    if token.index == previous.index + 1:
        gap = document.text[previous.end : token.start].replace(SKIPPED, "")
        return gap if gap in ("", "\xa0", "\u202f") else " "
    closes = token.word in _PAUSES or token.word[0] in _STOPS or token.word in BRACKETS.values() or token.quote < 0
    if closes or is_dash(token):
        return " " if token.spaced else ""
    opens = previous.word in BRACKETS or previous.quote > 0 or is_dash(previous)
    return "" if opens and not document.tokens[previous.index + 1].spaced else " "


def _repair_articles(atoms: list[Atom]) -> None:
    for i, atom in enumerate(atoms[:-1]):
        following = atoms[i + 1].token
        if not (atom.token and following and atom.token.lower in ("a", "an") and atom.token.tag == "DT"):
            continue
        if following.index > atom.token.index + 1:
            word = next((later.text for later in atoms[i + 1 :] if later.text[0].isalnum()), "")
            atom.repair(atom.text[0] + "n" * _takes_an(word))


def _takes_an(word: str) -> bool:
    letters = word.replace(".", "")
    spelled = letters.isupper() and letters.isalpha() and (len(letters) < 4 or not re.search("[AEIOU].", letters[1:]))
    return word[0] in _SPELLED_VOWEL if spelled else bool(_VOWEL_SOUND.match(word))


def _repair_ending(sentence: Sentence, atoms: list[Atom]) -> None:
    def last_before_closers(count: int) -> int:
        closers = [bool(a.token and (a.token.quote < 0 or a.text in ")]")) for a in atoms[:count]]
        return max((i for i, closer in enumerate(closers) if not closer), default=0)

    i = last_before_closers(len(atoms))
    if (
        i
        and atoms[i].text == "."
        and atoms[last_before_closers(i)].text.endswith(_STOPS)
        and ")" not in atoms[i - 1].text
    ):
        del atoms[i]
        return
    last = atoms[i]
    if last.token and (last.text in _PAUSES or is_dash(last.token)):
        last.repair(".")
        last.space = ""
    elif not last.text.endswith(_STOPS) and any(t.word.endswith(_STOPS) for t in sentence.tokens[-3:]):
        atoms.append(Atom(".", atoms[-1].end, atoms[-1].end, "repaired"))


def _balanced(sentence: Sentence, atoms: list[Atom]) -> list[Atom]:
    """Reopen a quotation or bracket that began before this line, and close one that ends after it."""
    start, end = atoms[0].start, atoms[-1].end
    closing = _CLOSING_QUOTES | BRACKETS
    before = [Atom(mark, start, start, "repaired") for mark in sentence.carried]
    after = [Atom(closing.get(mark, mark), end, end, "repaired") for mark in reversed(sentence.left_open)]
    return before + atoms + after


def _with_speaker(sentence: Sentence, atoms: list[Atom]) -> list[Atom]:
    """Each line of a transcript says whose it is. Like an added mark, the label stands for no source."""
    if not sentence.raw.speaker:
        return atoms
    atoms[0].space = " "
    return [Atom(f"{sentence.raw.speaker}:", atoms[0].start, atoms[0].start, "repaired"), *atoms]
