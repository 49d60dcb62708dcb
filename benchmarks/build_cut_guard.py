"""Train the learned cut guard on data/labels/cuts.jsonl, and print what it accepts of held-out documents' cuts."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import lightgbm
import numpy as np
from common import arguments, records
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from ilpsum.analysis.document import Sentence
from ilpsum.analysis.pipeline import analyze
from ilpsum.features.cut_risk import MOST_RISK, by_column, describe
from ilpsum.learn.cues import fit_cues
from ilpsum.support.folders import SHIPPED, write_metadata
from ilpsum.support.trees import as_table, logits, save_trees
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.guards.table import refusal

LABELS = Path(__file__).parent.parent / "data" / "labels" / "cuts.jsonl"
FOLDS = 5
CUE_FAULTS = {"any_fault": "bfs", "broken": "b", "false": "f", "stub": "s"}  # a linear model for each
CUE_PENALTY = 8.0
ROUNDS = 250
TREES = {
    "objective": "binary",
    "learning_rate": 0.03,
    "num_leaves": 12,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.3,
    "extra_trees": True,
    "lambda_l2": 10,
    "num_threads": 1,
    "verbose": -1,
}
CATEGORIES = ["dep", "tag", "governor_dep", "governor_tag", "tag_before", "tag_after", "object_entity"]


@dataclass
class Example:
    document: int
    corpus: str
    sentence: Sentence
    cut: Cut
    label: str


def examples(corpora: Path) -> Iterator[Example]:
    """The labelled cuts. Each sentence is parsed alone, and a cut is left out if its edges are no longer tokens'."""

    @cache
    def texts(corpus: str) -> dict[str, str]:
        return {record["id"]: record["document"] for record in records(corpora, corpus)}

    for number, line in enumerate(LABELS.read_text(encoding="utf-8").splitlines()):
        row = json.loads(line)
        for labelled in row["sentences"]:
            offset, end = labelled["span"]
            document = analyze([texts(row["corpus"])[row["id"]][offset:end]], store=True)
            starts = {offset + token.start: token.index for token in document.tokens}
            stops = {offset + token.end: token.index + 1 for token in document.tokens}
            for start, stop, kind, label in labelled["cuts"]:
                if start in starts and stop in stops and len(document.sentences) == 1:
                    cut = Cut(starts[start], stops[stop], kind)
                    yield Example(number, row["corpus"], document.sentences[0], cut, label)


def fit_trees(table, names, faulty):
    data = lightgbm.Dataset(table, faulty, feature_name=names, categorical_feature=CATEGORIES)
    return lightgbm.train(TREES, data, ROUNDS)


def train(labelled: list[Example], folder: Path) -> np.ndarray:
    """Save the guard, and return each example's risk by trees and cue weights that were fitted to other documents."""
    rows, cues = describe([example.sentence for example in labelled], [[example.cut] for example in labelled])
    labels = np.array([example.label for example in labelled])
    documents = np.array([example.document for example in labelled])
    faulty = labels != "k"

    columns = by_column(rows)
    for name, letters in CUE_FAULTS.items():
        weights, columns[name] = fit_cues(cues, np.isin(labels, list(letters)), documents, penalty=CUE_PENALTY)
        weights.save(folder / f"{name}.json.gz")
    names = list(columns)
    table = as_table(columns, names)

    odds = np.zeros(len(labelled))
    for fold in range(FOLDS):
        held = documents % FOLDS == fold
        odds[held] = logits(fit_trees(table[~held], names, faulty[~held]), table[held])
    calibration = LogisticRegression().fit(odds[:, None], faulty)
    slope, shift = round(calibration.coef_.item(), 3), round(calibration.intercept_.item(), 3)

    save_trees(fit_trees(table, names, faulty), folder / "risk.lightgbm.gz")
    record = {
        "data": "data/labels/cuts.jsonl",
        "cuts": len(labelled),
        "held_out_auc": round(roc_auc_score(faulty, odds), 3),
    }
    write_metadata(folder, "cuts", cues=list(CUE_FAULTS), slope=slope, shift=shift, training=record)
    print(record)
    return expit(slope * odds + shift)


def rates(labels: list[str]) -> str:
    counts = Counter(labels)
    return " | ".join(f"{counts[letter] / max(len(labels), 1):.1%}" for letter in "bfs")


def print_refusals(labelled: list[Example], refusals: list[str | None]) -> None:
    print("\n| Guard | Cuts | Broken | False | Stub |\n|---|---|---|---|---|")
    for guard, count in Counter(refusals).most_common():
        labels = [example.label for example, name in zip(labelled, refusals, strict=True) if name == guard]
        print(f"| {guard or 'none refuses'} | {count} | {rates(labels)} |")


def print_curve(title: str, judged: list[tuple[Example, float]]) -> None:
    def words(some: list[Example]) -> int:
        return sum(token.is_word for example in some for token in example.cut.tokens(example.sentence))

    everything = [example for example, _ in judged]
    print(f"\n{title}\n")
    print("| Most risk | Cuts accepted | Words accepted | Broken | False | Stub |\n|---|---|---|---|---|---|")
    for most in sorted({0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.2, 1.0, MOST_RISK}):
        accepted = [example for example, risk in judged if risk <= most]
        shares = f"{len(accepted) / len(everything):.0%} | {words(accepted) / words(everything):.0%}"
        print(f"| {most} | {shares} | {rates([example.label for example in accepted])} |")


if __name__ == "__main__":
    labelled = list(examples(arguments(__doc__).parse_args().corpora))
    refusals = [refusal(example.sentence, example.cut) for example in labelled]
    print_refusals(labelled, refusals)
    risks = train(labelled, SHIPPED / "cuts")
    passed = [(e, risk) for e, risk, guard in zip(labelled, risks, refusals, strict=True) if guard is None]
    print_curve("News", [(e, risk) for e, risk in passed if e.corpus.startswith("cnn")])
    print_curve("Other genres", [(e, risk) for e, risk in passed if not e.corpus.startswith("cnn")])
