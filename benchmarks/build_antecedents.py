"""Train the antecedent ranker on gum/train, and calibrate it on gum/validation."""

from dataclasses import asdict, replace

import gum
import numpy as np
from common import arguments
from scipy.optimize import minimize
from scipy.special import softmax
from sklearn.neural_network import MLPClassifier

from ilpsum.analysis.coreference.candidates import candidate_rows
from ilpsum.analysis.coreference.mentions import is_mention, link_nouns
from ilpsum.analysis.coreference.resolver import Ranker
from ilpsum.analysis.pipeline import analyze
from ilpsum.support.folders import SHIPPED, write_metadata

MEMBERS = 5


def pronouns(records):
    """For each pronoun, its table and which rows are right."""
    for record in records:
        document = analyze(record["document"], store=True)
        gold = gum.gold_entities(record, document)
        mentions = [token for token in document.tokens if is_mention(token)]
        for pronoun, candidates, table in candidate_rows(document, mentions, link_nouns(document, mentions)):
            right = [gold.get(token.index, "") == gold.get(pronoun.index) for token in candidates]
            yield table, np.array([*right, not any(right)])


def fit(examples) -> Ranker:
    """Several perceptrons learn to spot the nearest right row. Their mean is again one perceptron."""
    tables, labels = [], []
    for table, right in examples:
        nearest = np.arange(len(right)) == right.argmax()
        tables.append(table[nearest | ~right])
        labels.append(nearest[nearest | ~right])
    models = [
        MLPClassifier((32,), alpha=0.03, max_iter=40, learning_rate_init=0.003, random_state=seed).fit(
            np.vstack(tables), np.concatenate(labels)
        )
        for seed in range(MEMBERS)
    ]
    hidden, bias = np.hstack([m.coefs_[0] for m in models]), np.hstack([m.intercepts_[0] for m in models])
    return Ranker(hidden, bias, np.concatenate([m.coefs_[1][:, 0] for m in models]) / MEMBERS, np.array(0.0))


def calibrate(ranker: Ranker, examples) -> Ranker:
    def adjusted(values):
        return replace(ranker, output=ranker.output * values[0], nobody=np.array(values[1]))

    def loss(values):
        model = adjusted(values)
        return -np.mean([np.log(softmax(model.scores(table))[right].sum()) for table, right in examples])

    return adjusted(minimize(loss, [1.0, 0.0], method="Nelder-Mead", options={"xatol": 0.01}).x)


if __name__ == "__main__":
    corpora = arguments(__doc__).parse_args().corpora
    train, validation = (list(pronouns(gum.load(corpora, split))) for split in ("train", "validation"))
    ranker = calibrate(fit(train), validation)
    accuracy = np.mean([right[ranker.scores(table).argmax()] for table, right in validation])
    folder = SHIPPED / "antecedents"
    record = {"data": "gum/train", "pronouns": len(train), "validation_accuracy": round(100 * accuracy, 1)}
    write_metadata(folder, "antecedents", training=record)
    np.savez_compressed(folder / "weights.npz", **asdict(ranker))
    print(record)
