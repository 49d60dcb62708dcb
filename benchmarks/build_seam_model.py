"""Train the seam model to find the places at which sound sentences were spoiled. It needs no labels."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from build_speech_model import LABELS
from common import arguments, records
from torch import nn

from ilpsum.analysis.pipeline import outline_of
from ilpsum.analysis.splitting import SKIPPED, split_text
from ilpsum.features.sentences.seams import END, REACHES, START, numbered, shape, tokens
from ilpsum.features.sentences.speech import has_filler, stumbles
from ilpsum.support.folders import SHIPPED, write_metadata, write_packed

WRITTEN = {  # documents of each
    "cnn/train-00": 5000,
    "cnn/train-01": 2000,
    "ectsum/train": 600,
    "wikipedia/train": 300,
    "specs/train": 700,
    "scisummnet/train": 300,
    "inabs/train": 300,
}
SPEECH_TIMES = 3  # there is little of it
WORDS, WORD_SIZE, STATE_SIZE = 9_000, 48, 96
BATCH, STEPS, RATE = 96, 14_000, 4e-3
SEAM = -1

Sentence = list[int]  # the numbers of its tokens, with SEAM wherever it was spoiled


def written(corpora: Path) -> Iterator[str]:
    for name, count in WRITTEN.items():
        for record in records(corpora, name)[:count]:
            yield from chain.from_iterable(map(split_text, record["document"].splitlines()))


def spoken(corpora: Path) -> Iterator[str]:
    """Those that seem fluent. The speech model's labelled sentences are left out, since it learns from this model."""
    rows = map(json.loads, LABELS.read_text(encoding="utf-8").splitlines())
    labelled = {(row["id"], start) for row in rows for start, _, _ in row["sentences"]}
    for record in records(corpora, "qmsum/train"):
        outline = outline_of(record["document"])
        for raw in outline.sentences:
            hesitates = SKIPPED in outline.text[raw.start : raw.end].lstrip(SKIPPED)
            if not (hesitates or stumbles(raw.text) or has_filler(raw.text) or (record["id"], raw.start) in labelled):
                yield raw.text


def is_whole(sentence: str) -> bool:
    return sentence[0].isupper() and sentence.rstrip('"”').endswith((".", "?")) and 4 <= sentence.count(" ") <= 55


def vocabulary(sentences: list[str]) -> list[str]:
    """The commonest words that are not names, after the shapes that stand for all others."""
    counts = Counter(chain.from_iterable(map(tokens, sentences)))
    plain = [word for word, _ in counts.most_common() if word == word.lower() and not word[0].isdigit()]
    return list(dict.fromkeys([START, END, *sorted(set(map(shape, counts))), "i", *plain[:WORDS]]))


def spoiled(sentence: Sentence, other: Sentence, chance: random.Random) -> Sentence:
    """One of the things that befall speech and scanned text. `other` is a sentence from nearby."""
    at, size = chance.randrange(1, len(sentence)), chance.choice((1, 1, 1, 2, 2, 3, 4))
    there = chance.randrange(1, len(other))
    before, after, foreign = sentence[:at], sentence[at:], other[there : there + size]
    shared = [(here, other.index(word)) for here, word in enumerate(sentence[:-1]) if word in other[:-1]]
    here, alike = chance.choice(shared or [(at, there)])
    return chance.choice(
        [
            [*other[: min(there, chance.randint(1, 9))], SEAM, *sentence],  # a false start
            [*before, SEAM, *other],  # a new start
            [*sentence[:here], *other[alike : alike + size + 1], SEAM, *sentence[here:]],  # a phrase begun otherwise
            [*before, *foreign[:1], SEAM, *sentence[max(at - size, 0) :]],  # a slip, and a step back
            [*before, SEAM, *sentence[max(at - size - 1, 0) : at][: chance.randint(1, 2)], *after],  # an echo
            [*before, SEAM, *foreign, SEAM, *after],  # a piece of another line
            [*before, SEAM, *after[size:]],  # lost words
            [*before, SEAM, *other[there:]],  # two halves
            [*before, SEAM],  # no end
            [SEAM, *after],  # no beginning
        ]
    )


def batch(sentences: list[Sentence], numbers: dict[str, int], chance: random.Random) -> tuple[torch.Tensor, ...]:
    """Sentences end to end: each token's number, its sentence's, and whether a seam comes before it."""
    rows = []
    for owner in range(BATCH):
        place = chance.randrange(len(sentences))
        sentence = sentences[place]
        if chance.random() < 0.5:
            sentence = spoiled(sentence, sentences[place - chance.randint(1, 20)], chance)
        lost = numbers[","] if chance.random() < 0.3 else None  # a transcript has few commas
        follows_seam = False
        for number in (numbers[START], *sentence, numbers[END]):
            if number == SEAM:
                follows_seam = True
            elif number != lost:
                rows.append((number, owner, follows_seam))
                follows_seam = False
    return tuple(torch.from_numpy(np.array(rows).T))


class Network(nn.Module):
    """`SeamModel`, for many sentences at once."""

    def __init__(self, words: int) -> None:
        super().__init__()
        self.words = nn.Embedding(words, WORD_SIZE)
        nn.init.normal_(self.words.weight, std=0.1)
        sizes = [WORD_SIZE] + [STATE_SIZE] * (len(REACHES) - 1)
        self.layers = nn.ModuleList(nn.Linear(3 * size, STATE_SIZE) for size in sizes)
        self.last = nn.Linear(STATE_SIZE, 1)

    def forward(self, numbers: torch.Tensor, owners: torch.Tensor) -> torch.Tensor:
        states = self.words(numbers)
        for place, (layer, reach) in enumerate(zip(self.layers, REACHES, strict=True)):
            left, right = (states.roll(by, 0) * (owners.roll(by) == owners)[:, None] for by in (reach, -reach))
            states = layer(torch.cat([left, states, right], 1)).relu() + (states if place else 0)
        return self.last(states)[:, 0]

    def arrays(self) -> dict[str, np.ndarray]:
        found = {"words": self.words.weight, "weights": self.last.weight[0], "bias": self.last.bias}
        for place, layer in enumerate(self.layers):
            found |= {f"weights{place}": layer.weight.T, f"bias{place}": layer.bias}
        return {name: tensor.detach().contiguous().half().numpy() for name, tensor in found.items()}


def train(sentences: list[Sentence], numbers: dict[str, int]) -> Network:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    network, chance, losses = Network(len(numbers)), random.Random(0), []
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=STEPS, pct_start=0.05)
    for step in range(1, STEPS + 1):
        words, owners, seams = batch(sentences, numbers, chance)
        loss = nn.functional.binary_cross_entropy_with_logits(network(words, owners), seams.float())
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0:
            print(f"step {step}: loss {np.mean(losses[-500:]):.4f}", flush=True)
    return network


if __name__ == "__main__":
    corpora, folder = arguments(__doc__).parse_args().corpora, SHIPPED / "seams"
    texts = list(filter(is_whole, [*written(corpora), *list(spoken(corpora)) * SPEECH_TIMES]))
    words = vocabulary(texts)
    numbers = {word: number for number, word in enumerate(words)}
    network = train([own for text in texts if len(own := numbered(text, numbers)) > 3], numbers)
    write_metadata(folder, "seams", training={"data": [*WRITTEN, "qmsum/train"], "sentences": len(texts)})
    write_packed(folder / "words.txt.gz", "\n".join(words))
    np.savez_compressed(folder / "weights.npz", **network.arrays())
