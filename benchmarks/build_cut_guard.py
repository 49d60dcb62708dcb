"""Train the learned cut guard on data/labels/cuts.jsonl, and print what it accepts of held-out documents' cuts."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import lightgbm
import numpy as np
from common import arguments, documents_by_id
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from ilpsum.analysis.document import Sentence
from ilpsum.analysis.pipeline import analyze
from ilpsum.features.cut_risk import MOST_RISK, by_column, describe, words_saved
from ilpsum.learn.cues import fit_cues
from ilpsum.support.folders import SHIPPED, write_metadata
from ilpsum.support.trees import as_table, logits, save_trees
from ilpsum.units.cuts.cut import Cut, cut_between
from ilpsum.units.guards.table import refusal

LABELS = Path(__file__).parent.parent / "data" / "labels" / "cuts.jsonl"
FOLDS = 5
CUE_PENALTY = 10.0
ROUNDS = 160
TREES = {
    "objective": "binary",
    "learning_rate": 0.06,
    "num_leaves": 20,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.3,
    "lambda_l2": 10,
    "num_threads": 1,
    "verbose": -1,
}


@dataclass
class Example:
    document: int
    corpus: str
    sentence: Sentence
    cut: Cut
    label: str

    @property
    def words(self) -> int:
        return words_saved(self.sentence, self.cut)


def examples(corpora: Path) -> Iterator[Example]:
    """The labelled cuts. Each sentence is parsed alone, and a cut is left out if its edges are no longer tokens'."""

    for number, line in enumerate(LABELS.read_text(encoding="utf-8").splitlines()):
        row = json.loads(line)
        for labelled in row["sentences"]:
            offset, end = labelled["span"]
            document = analyze([documents_by_id(corpora, row["corpus"])[row["id"]][offset:end]], store=True)
            sentence, *others = document.sentences
            for start, stop, kind, label in labelled["cuts"]:
                if not others and (cut := cut_between(sentence, start - offset, stop - offset, kind)):
                    yield Example(number, row["corpus"], sentence, cut, label)


def fit_trees(table, names, faulty):
    data = lightgbm.Dataset(table, faulty, feature_name=names)
    return lightgbm.train(TREES, data, ROUNDS)


def train(labelled: list[Example], folder: Path) -> np.ndarray:
    """Save the guard, and return each example's risk by trees and cue weights that were fitted to other documents."""
    rows, cues = describe([example.sentence for example in labelled], [[example.cut] for example in labelled])
    labels = np.array([example.label for example in labelled])
    documents = np.array([example.document for example in labelled])
    faulty = labels != "k"

    cue_weights, by_cues = fit_cues(cues, faulty, documents, penalty=CUE_PENALTY)
    cue_weights.save(folder / "cues.json.gz")

    names = list(rows[0])
    table = as_table(by_column(rows), names)
    by_trees = np.zeros(len(labelled))
    for fold in range(FOLDS):
        held = documents % FOLDS == fold
        by_trees[held] = logits(fit_trees(table[~held], names, faulty[~held]), table[held])
    save_trees(fit_trees(table, names, faulty), folder / "structure.lightgbm.gz")

    odds = np.column_stack([by_trees, by_cues])
    regression = LogisticRegression().fit(odds, faulty)
    risks = regression.predict_proba(odds)[:, 1]
    tree_weight, cue_weight, bias = np.append(regression.coef_, regression.intercept_).round(3).tolist()
    blend = {"tree_weight": tree_weight, "cue_weight": cue_weight, "bias": bias}
    area = round(roc_auc_score(faulty, risks), 3)
    record = {"data": "data/labels/cuts.jsonl", "cuts": len(labelled), "held_out_auc": area}
    write_metadata(folder, "cuts", blend=blend, training=record)
    print(record)
    return risks


def rates(labels: list[str]) -> str:
    counts = Counter(labels)
    return " | ".join(f"{counts[letter] / max(len(labels), 1):.1%}" for letter in "bfs")


def print_refusals(labelled: list[Example], refusals: list[str | None]) -> None:
    print("\n| Guard | Cuts | Broken | False | Stub |\n|---|---|---|---|---|")
    for guard, count in Counter(refusals).most_common():
        labels = [example.label for example, name in zip(labelled, refusals, strict=True) if name == guard]
        print(f"| {guard or 'none refuses'} | {count} | {rates(labels)} |")


def print_curve(title: str, labelled: list[Example], measures: np.ndarray, limits: list[float]) -> None:
    """For each limit, the cuts whose measure is within it."""
    print(f"\n| {title} | Cuts accepted | Words accepted | Broken | False | Stub | Broken or false in 100 words cut |")
    print("|---" * 7 + "|")
    all_words = sum(example.words for example in labelled)
    for limit in limits:
        accepted = [example for example, measure in zip(labelled, measures, strict=True) if measure <= limit]
        labels = [example.label for example in accepted]
        words = sum(example.words for example in accepted)
        in_100_words = 100 * (labels.count("b") + labels.count("f")) / max(words, 1)
        shares = f"{len(accepted) / len(labelled):.0%} | {words / all_words:.0%}"
        print(f"| {limit} | {shares} | {rates(labels)} | {in_100_words:.2f} |")


def print_curves(genre: str, labelled: list[Example], risks: np.ndarray) -> None:
    print(f"\n{genre}: {len(labelled)} cuts that pass the table")
    print_curve("Most risk", labelled, risks, [0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.2, 1.0])
    words = np.array([example.words for example in labelled])
    by_word = np.where(risks <= MOST_RISK, risks / words, np.inf)
    print_curve(f"Most risk a word, within {MOST_RISK}", labelled, by_word, [0.005, 0.01, 0.015, 0.02, 0.03])


if __name__ == "__main__":
    labelled = list(examples(arguments(__doc__).parse_args().corpora))
    risks = train(labelled, SHIPPED / "cuts")
    refusals = [refusal(example.sentence, example.cut) for example in labelled]
    print_refusals(labelled, refusals)
    passed = np.array([guard is None for guard in refusals])
    news = np.array([example.corpus.startswith("cnn") for example in labelled])
    for genre, chosen in (("News", passed & news), ("Other genres", passed & ~news)):
        print_curves(genre, list(compress(labelled, chosen)), risks[chosen])
