"""Run each network once for several texts. One text alone leaves most of a GPU idle."""

from collections.abc import Sequence

from ilpsum.neural.items import spans_of
from ilpsum.neural.reading import extract_together
from ilpsum.neural.scorer import SPAN_MODELS, NeuralScorer, ask_together
from ilpsum.scoring.shortlist import shortlist
from ilpsum.selection.problem import parse_candidates
from ilpsum.units.rules import Rules


def read_whole(scorers: Sequence[NeuralScorer]) -> None:
    """For thresholding, whose spans are not known until the extractor has chosen."""
    extract_together([scorer.read(scorer.outline.parse()) for scorer in scorers])


def read_shortlists(scorers: Sequence[NeuralScorer], rules: Rules, budgets: Sequence[float]) -> None:
    """For the ILP. Each scorer keeps its answers, and works out alone whatever else it is asked later."""
    extract_together([scorer.read(scorer.outline.parse(scorer.wide)) for scorer in scorers if scorer.wide])
    questions = []
    for scorer, words in zip(scorers, budgets, strict=True):
        document, sentences = parse_candidates(scorer, shortlist(scorer, words, sound=rules.coherence))
        questions.append((scorer, document, spans_of(sentences, rules.spans(sentences))))
    extract_together([scorer.read(document) for scorer, document, _ in questions])
    for name in SPAN_MODELS:
        ask_together(name, questions)
