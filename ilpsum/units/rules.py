"""The settings that decide which units exist. A model records them and runs with them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ilpsum.analysis.document import Sentence
from ilpsum.options import Options
from ilpsum.units.cuts.constituency import constituency_cuts
from ilpsum.units.cuts.cups import cups_cuts
from ilpsum.units.cuts.cut import Cut, nest
from ilpsum.units.cuts.dependency import dependency_cuts
from ilpsum.units.cuts.discourse import discourse_cuts
from ilpsum.units.cuts.headline import with_headline_cuts
from ilpsum.units.guards.table import is_safe

GATE = 0.6  # the plausibility above which the ILP may make a cut that only CUPS's high-recall rules propose


@dataclass(frozen=True, slots=True)
class Rules:
    syntax: bool = True
    discourse: bool = False
    anaphora: bool = True
    rewrites: bool = True
    guards: bool = True
    coherence: bool = True
    rewrite_threshold: float = 0.8
    antecedent_threshold: float = 0.6
    gate: float | None = None  # with CUPS, the plausibility above which one of its `spans` may be cut

    def under(self, options: Options) -> "Rules":
        """These rules, less whatever the options turn off."""
        thresholds = options.changed("rewrite_threshold", "antecedent_threshold")
        return replace(
            self,
            syntax=self.syntax and options.compression,
            discourse=self.discourse and options.compression,
            anaphora=self.anaphora and options.anaphora,
            rewrites=self.rewrites and options.rewrites,
            guards=self.guards and options.guards,
            coherence=self.coherence and options.coherence,
            gate=self.gate if self.gate is None or options.plausibility is None else options.plausibility,
            **{name: getattr(options, name) for name in thresholds},
        )

    def cuts(self, sentences: Sequence[Sentence]) -> list[list[Cut]]:
        """Each sentence's cuts, nested. A syntactic cut that crosses a discourse cut is the one to go."""
        proposed = [self._proposals(sentence) for sentence in sentences]
        return [nest(own) for own in self._guarded(sentences, proposed)]

    def spans(self, sentences: Sequence[Sentence]) -> list[list[Cut]]:
        """Each sentence's high-recall cuts, for the span models of CUPS to judge."""
        return self._guarded(sentences, list(map(self.proposed_spans, sentences)))

    def proposed_spans(self, sentence: Sentence) -> list[Cut]:
        """The `spans`, and those that the guards refuse."""
        satellites = discourse_cuts(sentence) if self.discourse else ()
        cuts = nest([*satellites, *(cups_cuts(sentence) if self.syntax else ())])
        return with_headline_cuts(sentence, cuts) if self.syntax and not self.guards else cuts

    def _proposals(self, sentence: Sentence) -> list[Cut]:
        proposed: list[Cut | None] = []
        if self.discourse:
            proposed += discourse_cuts(sentence)
        if self.syntax:
            proposed += constituency_cuts(sentence) if sentence.tree else dependency_cuts(sentence)
        return [cut for cut in proposed if cut]

    def _guarded(self, sentences: Sequence[Sentence], cuts: list[list[Cut]]) -> list[list[Cut]]:
        if not self.guards:
            return cuts
        return [[cut for cut in own if is_safe(sentence, cut)] for sentence, own in zip(sentences, cuts, strict=True)]
