"""Check CUPS on a device: train each part for a few steps there, then compare summaries and speed with the CPU."""

import json
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
from build_cups import pairs
from common import arguments, rows

import ilpsum
from ilpsum.evaluation.rouge import Rouge
from ilpsum.learn.settings import Settings
from ilpsum.neural.settings import NETWORKS, Architecture, Schedule
from ilpsum.neural.train import train_network
from ilpsum.neural.tuning import train_combiner, tune_thresholds
from ilpsum.support.folders import model_folder

STORIES = 50
TRAINING_ROWS = 12


def train(corpora: Path, model: str, device: str, output: Path) -> None:
    """Continue from the model. The rows that train a network also check it, so its loss must fall."""
    work = {"init": model_folder(model), "device": device, "jobs": 1}
    stories = rows(corpora, "cnn/validation")[:TRAINING_ROWS]
    for name in NETWORKS:
        own = pairs(corpora, "google/validation")[:TRAINING_ROWS] if name == "plausibility" else stories
        train_network(name, own, output, Architecture(), Schedule(steps=16), validation=own, **work)
        losses = json.loads((output / name / "model.json").read_text())["training"]["validation_losses"]
        if not losses[-1] < losses[0]:
            raise SystemExit(f"{name} did not learn on {device}: its losses were {losses}")
        print(f"{name}: loss {losses[0]:.3f} to {losses[-1]:.3f}", flush=True)
    tune_thresholds(stories, output, **work)
    train_combiner(stories, output, Settings(words=50, epochs=1), **work)


def summarize(stories: list, model: str, device: str) -> list[str]:
    summarizer = ilpsum.load(model, device=device)
    summarizer.summarize(stories[0].content, words=50)  # loads the networks
    started = time.perf_counter()
    texts = [summary.text for summary in summarizer.summarize_many([row.content for row in stories], words=50)]
    speed = len(stories) / (time.perf_counter() - started)
    scores = np.mean([Rouge().score(text, row.references)[:, 2] for text, row in zip(texts, stories, strict=True)], 0)
    print(f"{device}: {speed:.2f} stories a second; ROUGE F1 {scores.round(2)}", flush=True)
    return texts


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("device", choices=["cuda", "mps", "cpu"])
    parser.add_argument("--model", default="cups")
    given = parser.parse_args()
    print(f"torch {torch.__version__}, {torch.get_num_threads()} CPU threads")
    with tempfile.TemporaryDirectory() as folder:
        train(given.corpora, given.model, given.device, Path(folder) / "model")
    stories = rows(given.corpora, "cnn/test")[:STORIES]
    on_device, on_cpu = (summarize(stories, given.model, device) for device in (given.device, "cpu"))
    print(f"{sum(map(str.__eq__, on_device, on_cpu))} of {len(stories)} summaries are the same")
