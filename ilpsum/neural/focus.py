"""The `meaning` focus: a cross-encoder reads the question with each stretch that the `words` model leaves in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from scipy.special import expit, log_softmax, logsumexp

from ilpsum.analysis.document import Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Floats
from ilpsum.features.focus.matches import Matches
from ilpsum.features.focus.model import Answers
from ilpsum.neural.focus_encoder import FocusEncoder
from ilpsum.neural.focus_heads import FocusHeads
from ilpsum.neural.focus_likeness import Likeness
from ilpsum.support.folders import SHIPPED, reading_model
from ilpsum.support.trees import Booster, load_trees, predict

FOLDER = SHIPPED / "focus-meaning"
_FEWEST_READ, _MOST_READ = 3, 40  # stretches
_RULED_OUT = 0.015  # of the best stretch's probability
_UNREAD = -12.0  # the cross-encoder's log odds for a stretch that has nothing to do with the question
_TRUST_IN_WORDS = (0.1, 0.6), (0.0, 0.9)  # between these shares of the question matched, it rises thus
_DOUBT = (-6.0, -2.0), (1.0, 0.0)  # between these log odds of the cross-encoder for its best stretch, it falls thus
_ONE_STEP = (5, 9), (0.2, 0.0)  # between these numbers of terms, the further weight of a stretch's relevance falls thus
_BY_LIKENESS = 10.0  # log odds for a cosine of 1
_ALIKE = 0.28  # the cosine from which a sentence bears on the question
_BY_TREES, _BY_HEADS = 0.4, 0.7  # how the two models' odds for words are blended


@dataclass(frozen=True, slots=True)
class MeaningModel:
    encoder: FocusEncoder
    heads: FocusHeads
    weights: dict[str, float]  # of a linear model of the columns
    trees: Booster  # correct that
    encoder_weights: dict[str, float]  # of a linear model that reads only what the encoder says
    likeness: Likeness


@cache
def load_meaning_model(device: torch.device | None = None, folder: Path = FOLDER) -> MeaningModel:
    with reading_model(folder, "focus-meaning") as stored:
        heads = FocusHeads(**stored["heads"]).eval()
        heads.load_state_dict(load_file(folder / "heads.safetensors"))
        device = device or torch.device("cpu")
        encoder = FocusEncoder(**stored["encoder"], device=device)
        likeness = Likeness(**stored["sentence_encoder"], device=device)
        trees = load_trees(folder / "sentences.lightgbm.gz")
        return MeaningModel(encoder, heads, stored["weights"], trees, stored["encoder_weights"], likeness)


class MeaningAnswers(Answers):
    """Where one text answers one question, judged by their meaning as well as their words.

    The training questions nearly all share words with their answers. Where one shares few, the cross-encoder decides
    alone. Where that too finds no plain answer, as for "Is it noisy?" in a review that tells of sirens, no stretch is
    ruled out, and each sentence's likeness to the question counts.
    """

    least_probability = 0.07

    def __init__(self, outline: Outline, question: str, model: MeaningModel) -> None:
        super().__init__(outline, question)
        self.has_evidence, self.is_alike = True, False
        by_words = self.odds
        self._read(worth_reading(self.matches, by_words), by_words, model)
        doubt = float(np.interp(self.columns["match_relevance"].max(), *_DOUBT))
        if doubt:
            numbers = _likeliest_stretches(self.matches, by_words)
            self._read(numbers, by_words, model)
            self.odds = self._with_likeness(self._blend(model, doubt), numbers, model.likeness, doubt)
        else:
            self.odds = self._blend(model, doubt)

    @property
    def bears(self) -> bool:
        return self.is_alike or bool(expit(self.odds.max()) >= self.least_probability)

    def _read(self, numbers: list[int], by_words: Floats, model: MeaningModel) -> None:
        read, self.by_heads = read_stretches(self.matches, by_words, numbers, model.encoder, model.heads)
        self.columns |= read

    def _blend(self, model: MeaningModel, doubt: float) -> Floats:
        """A short question is answered in one step, so by a stretch that is itself relevant. A long one may not be."""
        by_both = self._linear(model.weights) + predict(model.trees, self.columns)
        by_both += np.interp(len(self.matches.question.terms), *_ONE_STEP) * self.columns["match_relevance_to_best"]
        trust = (1 - doubt) * np.interp(self.columns["match_share"].max(), *_TRUST_IN_WORDS)
        return trust * by_both + (1 - trust) * self._linear(model.encoder_weights)

    def _with_likeness(self, odds: Floats, numbers: list[int], likeness: Likeness, doubt: float) -> Floats:
        """Likeness reorders the sentences, and leaves the best odds as they were."""
        sentences = [raw for number in numbers for raw in self.matches.stretches[number].sentences]
        cosines = np.zeros(len(odds))
        cosines[[raw.index for raw in sentences]] = likeness.cosines(
            self.matches.question.text, [raw.text for raw in sentences]
        )
        self.is_alike = bool(cosines.max() >= _ALIKE)
        reordered = odds + doubt * _BY_LIKENESS * cosines
        return reordered - reordered.max() + odds.max()

    def _linear(self, weights: dict[str, float]) -> Floats:
        return np.sum([weight * self.columns[name] for name, weight in weights.items()], axis=0)

    def word_odds(self, sentences: Sequence[Sentence]) -> list[Floats]:
        return [
            _BY_TREES * odds + _BY_HEADS * self.by_heads[sentence.index] if sentence.index in self.by_heads else odds
            for sentence, odds in zip(sentences, super().word_odds(sentences), strict=True)
        ]


def _likeliest_stretches(matches: Matches, by_words: Floats) -> list[int]:
    """The numbers of as many as may be read, the best first."""
    return np.argsort(-np.maximum.reduceat(by_words, matches.starts), kind="stable")[:_MOST_READ].tolist()


def worth_reading(matches: Matches, by_words: Floats) -> list[int]:
    """The numbers of the stretches that the `words` model does not rule out."""
    chances = np.maximum.reduceat(expit(by_words), matches.starts)
    possible = int((chances >= _RULED_OUT * chances.max()).sum())
    return _likeliest_stretches(matches, by_words)[: max(possible, _FEWEST_READ)]


def read_stretches(
    matches: Matches, by_words: Floats, numbers: list[int], encoder: FocusEncoder, heads: FocusHeads
) -> tuple[dict[str, Floats], dict[int, Floats]]:
    """Columns for every sentence, and by the number of each sentence that was read, the log odds of its words."""
    was_read, within, by_its_words = np.zeros((3, len(by_words)))
    relevance = np.full(len(by_words), _UNREAD)
    word_odds: dict[int, Floats] = {}
    for number in numbers:
        stretch = matches.stretches[number]
        encoding = encoder.encode(matches.question.text, stretch)
        rows, lengths = [raw.index for raw in stretch.sentences], [len(raw.text.split()) for raw in stretch.sentences]
        with torch.inference_mode():
            sentences, words = (odds.double().numpy() for odds in heads(torch.from_numpy(encoding.words), lengths))
        word_odds.update(zip(rows, np.split(words, np.cumsum(lengths[:-1], dtype=int)), strict=True))
        was_read[rows], relevance[rows], within[rows] = 1, encoding.relevance, log_softmax(sentences)
        by_its_words[rows] = [logsumexp(word_odds[row]) for row in rows]
    best_words = by_its_words[was_read > 0].max()
    columns = {
        "one": np.ones(len(by_words)),
        "was_read": was_read,
        "match_words": by_words,
        "match_words_to_best": by_words - by_words.max(),
        "match_relevance": relevance,
        "match_relevance_to_best": relevance - relevance.max(),
        "match_within_stretch": np.where(
            was_read, within, -np.log(np.bincount(matches.stretch_of))[matches.stretch_of]
        ),
        "match_answer": np.where(was_read, by_its_words, by_its_words[was_read > 0].min()),
    }
    return columns | {"match_answer_to_best": columns["match_answer"] - best_words}, word_odds
