"""What a sentence says and what it needs, as probabilities.

Five models run in turn. `lead` judges the opening sentences without a parser, so that each sentence can be set against
its rivals. `leaning` judges which words lean on earlier text. Both feed `point` and `need`, and `supplier` shares a
need among earlier sentences. Only a sentence's own parse is read, so its odds are the same on any shortlist.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import prod
from pathlib import Path
from weakref import WeakKeyDictionary

from ilpsum.analysis.document import Document, Sentence, Token
from ilpsum.analysis.outline import Outline
from ilpsum.features.cues import CueWeights
from ilpsum.features.sentences.context import Context, Row
from ilpsum.features.sentences.leaning import describe_sites, leaning_sites
from ilpsum.features.sentences.parsed import grammar, leaning_summary, neighbours, rivalry, sentence_cues
from ilpsum.features.sentences.stage import Stage, cue_columns
from ilpsum.features.sentences.suppliers import suppliers
from ilpsum.features.sentences.surface import surface, surface_cues
from ilpsum.support.folders import SHIPPED, reading_model

POINTS = "3210x"  # the classes of `point`; those of `need` are alone, after the topic, and after something else
_MOST_SUPPLIERS = 3
_LEAST_NEED = 0.03
_MOST_SUPPLIED = 0.95  # of a need; no earlier sentence is ever sure to meet it
_UNEXPLAINED = 0.1  # the chance that a sentence leans though none of its words does
_LEAST_SHARE = 0.1

Leaning = list[tuple[Token, float]]


@dataclass(frozen=True, slots=True)
class SentenceOdds:
    main: float  # it states the main point
    key: float  # it states the main point or a key fact
    empty: float  # it tells the reader nothing
    debris: float  # it is not the text's prose
    needs_topic: float  # it is understood after any statement of the main point, and not before
    needs: dict[int, float]  # it is understood only after the sentence of this number
    needs_other: float  # the rest of the chance that it does not stand alone
    leaning: dict[int, float]  # by token index: the share of all its need that goes if this token is cut


@dataclass(frozen=True, slots=True)
class SentenceModels:
    stages: dict[str, Stage]
    cues: dict[str, dict[str, CueWeights]]  # by what they read, and then by the column that their score fills


_CONTEXTS: WeakKeyDictionary[Outline, Context] = WeakKeyDictionary()


@cache
def load_sentence_models(folder: Path = SHIPPED / "sentences") -> SentenceModels:
    with reading_model(folder, "sentences") as stored:
        stages = {name: Stage.load(folder / f"{name}.lightgbm.gz", own) for name, own in stored["stages"].items()}
        cues = {
            group: {name: CueWeights.load(folder / f"{name}.json.gz") for name in names}
            for group, names in stored["cues"].items()
        }
        return SentenceModels(stages, cues)


def sentence_odds(outline: Outline, document: Document, sentences: Sequence[Sentence]) -> list[SentenceOdds]:
    """The odds of some of the document's sentences, in their order."""
    if not sentences:
        return []
    if outline not in _CONTEXTS:
        _CONTEXTS[outline] = Context(outline)
    models, context = load_sentence_models(), _CONTEXTS[outline]
    leads = _leads(models, context, sentences)
    leanings = _leanings(models, context, sentences)
    rows = [
        sentence_row(context, sentence, leaning, leads) | cue_columns(models.cues["sentence"], sentence_cues(sentence))
        for sentence, leaning in zip(sentences, leanings, strict=True)
    ]
    points, needs = models.stages["point"].probabilities(rows), models.stages["need"].probabilities(rows)
    earlier = [suppliers(context, *own, leads) for own in zip(sentences, rows, leanings, strict=True)]
    supplied = iter(models.stages["supplier"].probabilities([row for own in earlier for row in own.values()]))
    return [
        combine(point, need, {number: next(supplied) for number in own}, leaning)
        for point, need, own, leaning in zip(points, needs, earlier, leanings, strict=True)
    ]


def sentence_row(context: Context, sentence: Sentence, leaning: Leaning, leads: dict[int, float]) -> Row:
    number = sentence.index
    return {
        **surface(context, number),
        **grammar(sentence),
        **neighbours(context, number),
        **rivalry(context, number, leads),
        **leaning_summary(context, number, leaning),
    }


def with_rivals(context: Context, sentences: Sequence[Sentence]) -> list[int]:
    """The numbers of these sentences, and of those that open their passages."""
    openings = {context.opening(sentence.index) for sentence in sentences}
    return sorted({sentence.index for sentence in sentences}.union(*openings))


def combine(point: list[float], need: list[float], supplied: dict[int, float], leaning: Leaning) -> SentenceOdds:
    main, key, _, empty, debris = point
    _, topic, particular = need
    scale = particular / max(1.0, sum(supplied.values()) / _MOST_SUPPLIED)
    likeliest = sorted(supplied, key=supplied.__getitem__, reverse=True)[:_MOST_SUPPLIERS]
    needs = {number: scale * supplied[number] for number in likeliest if scale * supplied[number] >= _LEAST_NEED}
    return SentenceOdds(
        main, main + key, empty, debris, topic, needs, particular - sum(needs.values()), _shares(leaning)
    )


def _leads(models: SentenceModels, context: Context, sentences: Sequence[Sentence]) -> dict[int, float]:
    numbers = with_rivals(context, sentences)
    rows = [
        surface(context, number) | cue_columns(models.cues["surface"], surface_cues(context, number))
        for number in numbers
    ]
    return dict(zip(numbers, models.stages["lead"].odds(rows).tolist(), strict=True))


def _leanings(models: SentenceModels, context: Context, sentences: Sequence[Sentence]) -> list[Leaning]:
    sites = [leaning_sites(sentence) for sentence in sentences]
    rows = []
    for sentence, own in zip(sentences, sites, strict=True):
        for row, cues in zip(*describe_sites(context, sentence, own), strict=True):
            row.update(cue_columns(models.cues["word"], cues))
            rows.append(row)
    probabilities = iter(models.stages["leaning"].probabilities(rows))
    return [[(token, next(probabilities)) for token in own] for own in sites]


def _shares(leaning: Leaning) -> dict[int, float]:
    """Any one word is enough to make a sentence lean, so little is gained by cutting one of two."""
    alone = (1 - _UNEXPLAINED) * prod(1 - probability for _, probability in leaning)
    shares = {token.index: (alone / (1 - probability) - alone) / (1 - alone) for token, probability in leaning}
    return {index: share for index, share in shares.items() if share >= _LEAST_SHARE}
