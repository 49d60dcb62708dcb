"""Train the discourse segmenter and parser on gum/train, with their settings chosen on gum/validation."""

from itertools import pairwise

import gum
import lightgbm
import numpy as np
from common import arguments
from sklearn.metrics import f1_score

from ilpsum.analysis.discourse.parser import NUCLEUS
from ilpsum.analysis.discourse.tables import ARC_CATEGORICAL, SEGMENT_CATEGORICAL, arc_table, segment_table
from ilpsum.analysis.pipeline import analyze
from ilpsum.support.folders import SHIPPED, write_metadata
from ilpsum.support.trees import logits, save_trees

RELATIONS = [
    NUCLEUS,
    "elaboration",
    "attribution",
    "context",
    "contingency",
    "causal",
    "purpose",
    "adversative",
    "other",
]


def relation(label: str) -> str:
    name = label.split("-")[0]
    return NUCLEUS if label.endswith("_m") else name if name in RELATIONS else "other"


def annotated(records):
    """Each gold sentence under our parser, with its gold segments and their parents and relations."""
    for record in records:
        document = analyze(gum.sentence_texts(record), store=True)
        ours, units = gum.tokens_by_ink(document), gum.gold_units(record)
        numbers = {ours[unit.ink].index: number for number, unit in enumerate(units) if unit.ink in ours}
        for sentence in document.sentences:
            starts = sorted({sentence.start} | {t.index for t in sentence.tokens if t.index in numbers})
            local = {numbers[start]: i for i, start in enumerate(starts) if start in numbers}
            gold = [units[numbers[start]] if start in numbers else gum.GoldUnit(0, -1, "_m") for start in starts]
            segments = [document.tokens[a:b] for a, b in pairwise([*starts, sentence.stop])]
            yield sentence, segments, [(local.get(unit.parent, -1), relation(unit.relation)) for unit in gold]


def tables(records):
    """The rows and labels of the segmenter, the attacher and the labeller."""
    data = [([], []) for _ in range(3)]
    for sentence, segments, links in annotated(records):
        if len(sentence.tokens) > 1:
            starts = {segment[0].index for segment in segments}
            data[0][0].append(segment_table(sentence))
            data[0][1].extend(token.index in starts for token in sentence.tokens[1:])
        if (size := len(segments)) > 1:
            table = arc_table(segments)
            data[1][0].append(table)
            for i, (parent, name) in enumerate(links):
                data[1][1].extend(j == (i if parent < 0 else parent) for j in range(size))
                if parent >= 0:
                    data[2][0].append(table[i * size + parent])
                    data[2][1].append(RELATIONS.index(name))
    return [(np.vstack(rows), np.array(labels, int)) for rows, labels in data]


def fit(train, validation, categorical, **settings):
    settings = {"objective": "binary", "learning_rate": 0.07, "feature_fraction": 0.4, "cat_smooth": 20} | settings
    data = lightgbm.Dataset(*train, categorical_feature=categorical)
    return lightgbm.train(
        settings | {"verbose": -1, "deterministic": True, "num_threads": 1, "force_col_wise": True},
        data,
        400,
        valid_sets=[data.create_valid(*validation)],
        callbacks=[lightgbm.early_stopping(25, verbose=False)],
    )


if __name__ == "__main__":
    corpora = arguments(__doc__).parse_args().corpora
    train, validation = (tables(gum.load(corpora, split)) for split in ("train", "validation"))
    models = {
        "segmenter": fit(train[0], validation[0], SEGMENT_CATEGORICAL),
        "attacher": fit(train[1], validation[1], ARC_CATEGORICAL),
        "labeller": fit(
            train[2], validation[2], ARC_CATEGORICAL, objective="multiclass", num_class=len(RELATIONS), num_leaves=8
        ),
    }
    odds = logits(models["segmenter"], validation[0][0])
    score, threshold = max((f1_score(validation[0][1], odds > cut), cut) for cut in np.arange(-1, 0.6, 0.25))
    folder = SHIPPED / "discourse"
    record = {"data": "gum/train", "validation_f1_within_sentences": round(100 * score, 1)}
    write_metadata(folder, "discourse", relations=RELATIONS, threshold=float(threshold), training=record)
    for name, booster in models.items():
        save_trees(booster, folder / f"{name}.lightgbm.gz")
    print(record)
