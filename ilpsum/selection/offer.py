"""Which cuts a decoder may make: those that the rules propose, and that the learned models let through."""

from dataclasses import dataclass, field

from ilpsum.analysis.document import Document, Sentence
from ilpsum.features.cut_risk import is_worth_its_risk
from ilpsum.features.faults import BAD_CUT
from ilpsum.scoring.scorer import Judgements, Scorer
from ilpsum.units.candidates import Candidates
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.rules import Rules

_TRUSTED = 0.25  # the share of the plausibility gate that suffices where the syntactic rules propose a cut too


@dataclass(slots=True)
class Offer:
    cuts: list[list[Cut]]  # of each sentence
    risks: dict[tuple[int, int], float] = field(default_factory=dict)  # by a cut's first and stopping token
    judgements: Judgements = field(default_factory=dict)


def offer_cuts(scorer: Scorer, rules: Rules, document: Document, sentences: list[Sentence]) -> Offer:
    syntactic = rules.cuts(sentences)
    if rules.gate is None:
        return guarded(scorer, rules, document, sentences, syntactic)
    offer, gate = guarded(scorer, rules, document, sentences, rules.spans(sentences)), rules.gate
    offer.judgements = scorer.judge(document, sentences, offer.cuts)
    trusted = {(cut.start, cut.stop) for own in syntactic for cut in own}

    def is_plausible(cut: Cut) -> bool:
        plausibility, _ = offer.judgements[cut.start, cut.stop]
        return plausibility > gate * (_TRUSTED if (cut.start, cut.stop) in trusted else 1)

    offer.cuts = [list(filter(is_plausible, own)) for own in offer.cuts]
    return offer


def guarded(
    scorer: Scorer, rules: Rules, document: Document, sentences: list[Sentence], cuts: list[list[Cut]]
) -> Offer:
    """Those of the cuts that the learned guard lets through, where it is on."""
    if not (rules.guards and rules.coherence):
        return Offer(cuts)
    offer = Offer([])
    for sentence, own, risks in zip(sentences, cuts, scorer.cut_risks(document, sentences, cuts), strict=True):
        safe = {cut: risk for cut, risk in zip(own, risks, strict=True) if is_worth_its_risk(sentence, cut, risk)}
        offer.cuts.append(list(safe))
        offer.risks.update({(cut.start, cut.stop): risk for cut, risk in safe.items()})
    return offer


def add_cut_risks(candidates: Candidates, offer: Offer) -> None:
    """A cut is made when its parent is chosen and it is not. So the parent bears its risk, and it takes that back."""
    for unit in candidates.units:
        if unit.parent >= 0 and (risk := offer.risks.get((unit.start, unit.stop))):
            candidates.risks += [(unit.parent, BAD_CUT, risk), (unit.index, BAD_CUT, -risk)]
