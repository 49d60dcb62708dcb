"""The settings that decide which units exist. A model records them and runs with them."""

from dataclasses import dataclass, replace

from ilpsum.analysis.document import Sentence
from ilpsum.options import Options
from ilpsum.units.cuts import Cut, nest
from ilpsum.units.dependency_rules import dependency_cuts
from ilpsum.units.guards import is_safe


@dataclass(frozen=True, slots=True)
class Rules:
    syntax: bool = True
    discourse: bool = False
    anaphora: bool = True
    rewrites: bool = True
    guards: bool = True
    rewrite_threshold: float = 0.8
    antecedent_threshold: float = 0.6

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
            **{name: getattr(options, name) for name in thresholds},
        )

    def cuts(self, sentence: Sentence) -> list[Cut]:
        """Discourse cuts come first, so a syntactic cut that crosses one is the one to go."""
        proposed: list[Cut | None] = []
        if self.discourse:
            from ilpsum.units.discourse_rules import discourse_cuts

            proposed += discourse_cuts(sentence)
        if self.syntax and sentence.tree:
            from ilpsum.units.constituency_rules import constituency_cuts

            proposed += constituency_cuts(sentence)
        elif self.syntax:
            proposed += dependency_cuts(sentence)
        return nest(cut for cut in proposed if cut and (not self.guards or is_safe(sentence, cut)))
