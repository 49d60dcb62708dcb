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
from ilpsum.support.folders import SHIPPED, reading_model
from ilpsum.support.trees import Booster, load_trees, predict

FOLDER = SHIPPED / "focus-meaning"
_FEWEST_READ, _MOST_READ = 3, 40  # stretches
_RULED_OUT = 0.015  # of the best stretch's probability
_UNREAD = -12.0  # the cross-encoder's log odds for a stretch that has nothing to do with the question
_TRUST_IN_WORDS = (0.1, 0.6), (0.0, 0.9)  # between these shares of the question matched, it rises thus
_BY_TREES, _BY_HEADS = 0.4, 0.7  # how the two models' odds for words are blended


@dataclass(frozen=True, slots=True)
class MeaningModel:
    encoder: FocusEncoder
    heads: FocusHeads
    weights: dict[str, float]  # of a linear model of the columns
    trees: Booster  # correct that
    encoder_weights: dict[str, float]  # of a linear model that reads only what the encoder says


@cache
def load_meaning_model(device: torch.device | None = None, folder: Path = FOLDER) -> MeaningModel:
    with reading_model(folder, "focus-meaning") as stored:
        heads = FocusHeads(**stored["heads"]).eval()
        heads.load_state_dict(load_file(folder / "heads.safetensors"))
        encoder = FocusEncoder(**stored["encoder"], device=device or torch.device("cpu"))
        trees = load_trees(folder / "sentences.lightgbm.gz")
        return MeaningModel(encoder, heads, stored["weights"], trees, stored["encoder_weights"])


class MeaningAnswers(Answers):
    """Where one text answers one question, judged by their meaning as well as their words.

    The training questions nearly all share words with their answers. Where one shares few, the encoder decides alone.
    """

    least_probability = 0.07

    def __init__(self, outline: Outline, question: str, model: MeaningModel) -> None:
        super().__init__(outline, question)
        read, self.by_heads = read_stretches(self.matches, self.odds, model.encoder, model.heads)
        self.columns |= read
        by_both = self._linear(model.weights) + predict(model.trees, self.columns)
        trust = np.interp(self.columns["match_share"].max(), *_TRUST_IN_WORDS)
        self.odds = trust * by_both + (1 - trust) * self._linear(model.encoder_weights)
        self.has_evidence = True

    @property
    def bears(self) -> bool:
        return bool(expit(self.odds.max()) >= self.least_probability)

    def _linear(self, weights: dict[str, float]) -> Floats:
        return np.sum([weight * self.columns[name] for name, weight in weights.items()], axis=0)

    def word_odds(self, sentences: Sequence[Sentence]) -> list[Floats]:
        return [
            _BY_TREES * odds + _BY_HEADS * self.by_heads[sentence.index] if sentence.index in self.by_heads else odds
            for sentence, odds in zip(sentences, super().word_odds(sentences), strict=True)
        ]


def worth_reading(matches: Matches, by_words: Floats) -> list[int]:
    """The numbers of the stretches that the `words` model does not rule out."""
    chances = np.maximum.reduceat(expit(by_words), matches.starts)
    in_doubt = int((chances >= _RULED_OUT * chances.max()).sum())
    return np.argsort(-chances, kind="stable")[: np.clip(in_doubt, _FEWEST_READ, _MOST_READ)].tolist()


def read_stretches(
    matches: Matches, by_words: Floats, encoder: FocusEncoder, heads: FocusHeads
) -> tuple[dict[str, Floats], dict[int, Floats]]:
    """Columns for every sentence, and by the number of each sentence that was read, the log odds of its words."""
    was_read, within, by_its_words = np.zeros((3, len(by_words)))
    relevance = np.full(len(by_words), _UNREAD)
    word_odds: dict[int, Floats] = {}
    for number in worth_reading(matches, by_words):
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
