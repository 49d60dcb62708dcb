"""The baselines for questions: score each sentence with its passage's title in front, and pack whole sentences."""

from collections import Counter
from functools import cache
from math import log

import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from ilpsum.analysis.pipeline import outline_of
from ilpsum.support.words import stems

CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"
_K1, _B = 1.5, 0.75
_BATCH = 8  # sentences of similar length, so that the baseline spends little of its time on padding


def titled_sentences(passages: list[dict]) -> tuple[list[str], list[str]]:
    """Each sentence as it is printed, and as it is scored."""
    sentences = outline_of(passages).distinct
    titled = [f"{passages[raw.block.passage].get('title', '')}: {raw.text}" for raw in sentences]
    return [raw.text for raw in sentences], titled


def bm25(question: str, texts: list[str]) -> list[float]:
    counts = [Counter(stems(text, keep_stop_words=False)) for text in texts]
    mean_length = max(np.mean([own.total() for own in counts]), 1)
    scores = np.zeros(len(texts))
    for stem in set(stems(question, keep_stop_words=False)):
        holders = sum(stem in own for own in counts)
        rarity = log(1 + (len(texts) - holders + 0.5) / (holders + 0.5))
        for i, own in enumerate(counts):
            scores[i] += rarity * own[stem] * (_K1 + 1) / (own[stem] + _K1 * (1 - _B + _B * own.total() / mean_length))
    return scores.tolist()


@cache
def _network():
    return AutoTokenizer.from_pretrained(CROSS_ENCODER), AutoModelForSequenceClassification.from_pretrained(
        CROSS_ENCODER
    )


def cross_encoder(question: str, texts: list[str]) -> list[float]:
    tokenizer, network = _network()
    order, scores = np.argsort(list(map(len, texts))), np.zeros(len(texts))
    for first in range(0, len(texts), _BATCH):
        batch = order[first : first + _BATCH]
        pairs = [question] * len(batch), [texts[i] for i in batch]
        with torch.inference_mode():
            scores[batch] = network(**tokenizer(*pairs, padding=True, truncation=True, return_tensors="pt")).logits[
                :, 0
            ]
    return scores.tolist()


def pack(sentences: list[str], scores: list[float], words: int) -> str:
    """The best sentences first, passing over any that no longer fits."""
    chosen = []
    for i in np.argsort(-np.array(scores), kind="stable"):
        if (length := len(sentences[i].split())) <= words:
            chosen.append(i)
            words -= length
    return "\n".join(sentences[i] for i in sorted(chosen))
