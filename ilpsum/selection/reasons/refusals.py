"""Phrases that stayed because their cut was never offered to the decoder, and who refused it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from ilpsum.analysis.document import Sentence
from ilpsum.decode.problem import Choice
from ilpsum.features.cut_risk import MOST_RISK, is_worth_its_risk, words_saved
from ilpsum.scoring.scorer import Scorer
from ilpsum.selection.reasons.guarded import why_guarded
from ilpsum.selection.reasons.pieces import place
from ilpsum.selection.reasons.wording import chance, counted, quoted
from ilpsum.summary import Piece
from ilpsum.units.candidates import Candidates
from ilpsum.units.cuts.cut import Cut, nest
from ilpsum.units.cuts.dependency import subtree_cut
from ilpsum.units.guards.table import refusal
from ilpsum.units.rules import Rules


@dataclass(frozen=True, slots=True)
class Refusals:
    scorer: Scorer
    candidates: Candidates
    rules: Rules
    users_objection: Callable[[Cut], str | None]  # the reason why the user's options forbid a cut, if they do

    def pieces(self, chosen: Choice, *, high_recall: bool) -> Iterator[Piece]:
        """Of the chosen sentences. `high_recall` says that the cuts were those that CUPS proposes."""
        candidates, unguarded = self.candidates, replace(self.rules, guards=False)
        sentences = [sentence for sentence, core in candidates.cores() if chosen[core]]
        offered = {(unit.start, unit.stop) for unit in candidates.printed if unit.parent >= 0 and not unit.replacement}
        proposed = list(map(self.rules.proposed_spans, sentences)) if high_recall else unguarded.cuts(sentences)
        for sentence, cuts in zip(sentences, proposed, strict=True):
            explained: set[int] = set()
            for cut in nest([*cuts, *self._conditions(sentence)]):
                owner = min(candidates.unit_of[i] for i in range(cut.start, cut.stop))
                tokens = [token for token in cut.tokens(sentence) if candidates.unit_of[token.index] == owner]
                if (cut.start, cut.stop) in offered or not chosen[owner] or tokens[0].index in explained:
                    continue
                if reason := self._reason(sentence, cut, high_recall):
                    explained.update(token.index for token in tokens)
                    yield Piece(cut.kind, *place(candidates.document, tokens), sentence.index, True, reason=reason)

    def _conditions(self, sentence: Sentence) -> Iterator[Cut | None]:
        """The rules do not even propose to cut a clause with "if" or "unless" where no comma sets it off."""
        for token in sentence.tokens if self.rules.guards and self.rules.syntax else ():
            if token.dep == "mark" and token.lower in ("if", "unless") and token.head.dep == "advcl":
                yield subtree_cut(sentence, token.head, "condition")

    def _reason(self, sentence: Sentence, cut: Cut, high_recall: bool) -> str | None:
        """None where the cut only crossed another."""
        if objection := self.users_objection(cut):
            return objection
        if self.rules.guards and (guard := refusal(sentence, cut)):
            return why_guarded(sentence, cut, guard)
        if self.rules.guards and self.rules.coherence:
            ((risk,),) = self.scorer.cut_risks(self.candidates.document, [sentence], [[cut]])
            if risk > MOST_RISK:
                harm = "cutting it would break the sentence or change its meaning"
                return f"Kept because a model guessed {chance(risk)} that {harm}, which is too risky."
            if not is_worth_its_risk(sentence, cut, risk):
                saved = counted(words_saved(sentence, cut), "words")
                whole = quoted(self.candidates.document.spelling(cut.start, cut.stop))  # with inner phrases
                risk_taken = "not worth even a small risk to the meaning"
                return f"Kept because cutting {whole} would save only {saved}, {risk_taken}."
        if high_recall and self.rules.gate is not None:
            return "Kept because the model is not sure enough that the sentence would read well without it."
        return None
