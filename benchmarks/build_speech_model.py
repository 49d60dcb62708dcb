"""Train the speech model on data/labels/speech.jsonl, and print how it does on held-out meetings."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from common import arguments, documents_by_id
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from ilpsum.analysis.document import Sentence
from ilpsum.analysis.pipeline import outline_of
from ilpsum.features.sentences.seams import load_seam_model
from ilpsum.features.sentences.speech import parse_cues, word_cues
from ilpsum.learn.cues import fit_cues
from ilpsum.support.folders import SHIPPED, write_metadata

LABELS = Path(__file__).parent.parent / "data" / "labels" / "speech.jsonl"
PENALTY = 25.0
LIMITS = (0.1, 0.15, 0.2, 0.3, 0.5, 1.0)


def examples(corpora: Path) -> Iterator[tuple[int, str, Sentence, bool]]:
    """A meeting's number and text, a sentence, and whether it is broken. One whose edges have moved is left out."""
    for number, line in enumerate(LABELS.read_text(encoding="utf-8").splitlines()):
        row = json.loads(line)
        outline = outline_of(documents_by_id(corpora, row["corpus"])[row["id"]], store=True)
        labels = {(start, end): label for start, end, label in row["sentences"]}
        for sentence in outline.parse(raw for raw in outline.sentences if (raw.start, raw.end) in labels).sentences:
            yield number, outline.text, sentence, labels[sentence.raw.start, sentence.raw.end] == "b"


if __name__ == "__main__":
    documents, texts, sentences, labels = zip(*examples(arguments(__doc__).parse_args().corpora), strict=True)
    broken, folder = np.array(labels), SHIPPED / "speech"
    folder.mkdir(exist_ok=True)
    cues = {
        "words": [word_cues(text, sentence.raw) for text, sentence in zip(texts, sentences, strict=True)],
        "parse": list(map(parse_cues, texts, sentences)),
    }
    record = {"data": "data/labels/speech.jsonl", "sentences": len(broken)}
    seams = [load_seam_model().chances(sentence.raw.text).sum() for sentence in sentences]
    record["auc_by_seams_alone"] = round(roc_auc_score(broken, seams), 3)
    for name, rows in cues.items():
        weights, held_out = fit_cues(rows, broken, documents, penalty=PENALTY)
        weights.save(folder / f"{name}.json.gz")
        record[f"held_out_auc_by_{name}"] = round(roc_auc_score(broken, held_out), 3)
        print(f"\n| Most risk, by {name} | Sentences accepted | Of those, broken |\n|---|---|---|")
        for limit in LIMITS:
            accepted = expit(held_out) <= limit
            print(f"| {limit} | {accepted.mean():.0%} | {broken[accepted].mean():.1%} |")
    write_metadata(folder, "speech", training=record)
    print(record)
