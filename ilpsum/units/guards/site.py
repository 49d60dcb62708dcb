"""A cut in its sentence, as the guards and the learned guard's features look at it."""

from collections.abc import Iterator
from dataclasses import dataclass

from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.punctuation import BRACKETS, follows_pause, is_dash, precedes_pause, token_at
from ilpsum.support.lexicon import SUBJECTS, VERBS
from ilpsum.units.cuts.cut import Cut


@dataclass(slots=True)
class Site:
    sentence: Sentence
    cut: Cut
    tokens: list[Token]
    words: list[Token]
    tops: list[Token]  # the words whose heads stay
    top: Token  # the top with the largest subtree; its head is the governor
    before: Token | None
    after: Token | None
    pause_before: bool
    pause_after: bool

    @classmethod
    def of(cls, sentence: Sentence, cut: Cut) -> "Site":
        start, stop = cut.start, cut.stop
        tokens = cut.tokens(sentence)
        words = [token for token in tokens if token.is_word] or tokens
        tops = [word for word in words if not start <= word.head.index < stop]
        top = max(tops or words, key=lambda word: (word.dep != "cc", word.stop - word.first))
        before, after = token_at(sentence, start - 1), token_at(sentence, stop)
        pause_before = follows_pause(sentence, words[0].index)
        pause_after = precedes_pause(sentence, words[-1].index)
        return cls(sentence, cut, tokens, words, tops, top, before, after, pause_before, pause_after)

    def takes(self, token: Token) -> bool:
        return self.cut.start <= token.index < self.cut.stop

    @property
    def in_brackets(self) -> bool:
        return BRACKETS.get(self.tokens[0].word) == self.tokens[-1].word

    @property
    def is_aside(self) -> bool:
        """Whether the cut is a remark of its own, which limits nothing around it."""
        if self.in_brackets or is_dash(self.tokens[0]) or self.top.dep in ("cc", "intj"):
            return True
        if self.top.dep == "conj":
            return self.top.child(*SUBJECTS) is not None
        return self.top.dep in ("appos", "relcl", "acl") and self.pause_before

    def governors(self) -> Iterator[Token]:
        """The words above the cut, up to the verb of its own clause."""
        for governor in self.top.ancestors():
            yield governor
            if governor.dep == "appos" or (governor.pos in VERBS and governor.child(*SUBJECTS)):
                return
