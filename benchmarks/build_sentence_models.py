"""Train the sentence models on data/labels/sentences.jsonl, and print how they do on held-out documents."""

from collections import defaultdict
from pathlib import Path

import lightgbm
import numpy as np
from common import arguments
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, softmax
from sentence_labels import Labelled, labelled_sentences
from sklearn.metrics import roc_auc_score

from ilpsum.features.sentence_model import POINTS, SentenceOdds, combine, sentence_row, with_rivals
from ilpsum.features.sentences.leaning import describe_sites, leaning_sites, site_of
from ilpsum.features.sentences.parsed import sentence_cues
from ilpsum.features.sentences.stage import table_of
from ilpsum.features.sentences.suppliers import suppliers
from ilpsum.features.sentences.surface import surface, surface_cues
from ilpsum.learn.cues import fit_cues
from ilpsum.support.folders import SHIPPED, write_metadata
from ilpsum.support.trees import logits, save_trees

FOLDS = 3
TREES = {
    "learning_rate": 0.1,
    "num_leaves": 16,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.3,
    "lambda_l2": 20,
    "max_bin": 63,
    "cat_smooth": 30,
    "num_threads": 1,
    "verbose": -1,
}
CATEGORIES = {"tag", "dep", "entity", "determiner", "root_tag", "first_tag", "subject_tag", "topic_tag"}


class Trainer:
    """Saves each part as it is fitted. What it returns comes from fits that did not see the row's document."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.stages: dict[str, dict] = {}
        self.cue_names: dict[str, list[str]] = defaultdict(list)

    def add_cues(self, group, name, rows, cues, answers, documents, penalty, fewest=3) -> None:
        """Add a column to the rows. An answer of None keeps its row out of the fit."""
        known = [number for number, answer in enumerate(answers) if answer is not None]
        picked = [[own[number] for number in known] for own in (cues, answers, documents)]
        weights, held_out = fit_cues(*picked, penalty=penalty, fewest=fewest)
        scores = dict(zip(known, held_out.tolist(), strict=True))
        for number, row in enumerate(rows):
            row[name] = scores[number] if number in scores else weights.score(cues[number])
        weights.save(self.folder / f"{name}.json.gz")
        self.cue_names[group].append(name)

    def stage(self, name, rows, answers, documents, rounds, **settings) -> np.ndarray:
        """Every row's calibrated log odds. An answer of None keeps its row out of the fit."""
        names = list(rows[0])
        table, folds = table_of(rows, names), np.array(documents) % FOLDS
        known = np.array([answer is not None for answer in answers])
        classes = np.array([answer or 0 for answer in answers], dtype=int)
        count = int(classes.max()) + 1
        objective = {"objective": "multiclass", "num_class": count} if count > 2 else {"objective": "binary"}

        def fit(chosen):
            categories = sorted(CATEGORIES.intersection(names))
            data = lightgbm.Dataset(table[chosen], classes[chosen], feature_name=names, categorical_feature=categories)
            return lightgbm.train(TREES | objective | settings, data, rounds)

        odds = np.zeros((len(rows), count) if count > 2 else len(rows))
        for fold in range(FOLDS):
            odds[folds == fold] = logits(fit(known & (folds != fold)), table[folds == fold])
        slope, shift, loss = calibrate(odds[known], classes[known])
        save_trees(fit(known), self.folder / f"{name}.lightgbm.gz")
        self.stages[name] = {"slope": slope, "shift": shift, "rows": int(known.sum()), "held_out_log_loss": loss}
        print(name, self.stages[name], flush=True)
        return slope * odds + shift


def calibrate(odds: np.ndarray, classes: np.ndarray) -> tuple[float, list[float], float]:
    """The slope and the shifts that give the least log loss, and that loss."""

    def loss(terms):
        scaled = terms[0] * odds + terms[1:]
        by_class = scaled if odds.ndim > 1 else np.column_stack([np.zeros(len(odds)), scaled])
        return -log_softmax(by_class, axis=1)[np.arange(len(classes)), classes].mean()

    best = minimize(loss, [1.0] + [0.0] * odds[0].size, method="L-BFGS-B")
    slope, *shift = best.x.round(3).tolist()
    return slope, shift, round(float(best.fun), 4)


def train_leads(trainer: Trainer, labelled: list[Labelled]) -> dict[int, dict[int, float]]:
    """By document and sentence."""
    by_document = defaultdict(list)
    for own in labelled:
        by_document[own.document].append(own)
    keys, rows, cues, points = [], [], [], []
    for document, members in by_document.items():
        context, known = members[0].context, {own.sentence.index: own.point for own in members}
        for number in with_rivals(context, [own.sentence for own in members]):
            keys.append((document, number))
            rows.append(dict(surface(context, number)))
            cues.append(surface_cues(context, number))
            points.append(known.get(number))
    documents = [document for document, _ in keys]
    is_main = [point and point == "3" for point in points]
    trainer.add_cues("surface", "main_words", rows, cues, is_main, documents, 8)
    says_nothing = [point and point in "0x" for point in points]
    trainer.add_cues("surface", "idle_words", rows, cues, says_nothing, documents, 4)
    leads = defaultdict(dict)
    for (document, number), odds in zip(keys, trainer.stage("lead", rows, is_main, documents, 120), strict=True):
        leads[document][number] = float(odds)
    return leads


def train_leanings(trainer: Trainer, labelled: list[Labelled]) -> list[list]:
    sites = [leaning_sites(own.sentence) for own in labelled]
    rows, cues, answers, documents = [], [], [], []
    for own, tokens in zip(labelled, sites, strict=True):
        more_rows, more_cues = describe_sites(own.context, own.sentence, tokens)
        rows += more_rows
        cues += more_cues
        named = [token for token in own.sentence.tokens if token.start in own.words]
        leaning = {*named, *map(site_of, named)}
        is_known = own.has_words and own.point != "x" and (own.need == "A" or not leaning.isdisjoint(tokens))
        answers += [token in leaning if is_known else None for token in tokens]
        documents += [own.document] * len(tokens)
    trainer.add_cues("word", "leaning_words", rows, cues, answers, documents, 3)
    odds = trainer.stage("leaning", rows, answers, documents, 100, num_leaves=31, learning_rate=0.12)
    probabilities = iter(expit(odds).tolist())
    return [[(token, next(probabilities)) for token in tokens] for tokens in sites]


def train_suppliers(trainer: Trainer, labelled: list[Labelled], earlier: list[dict]) -> list[dict[int, float]]:
    """A sentence that was not shown could not be named, so the fit keeps to pairs shown with their context."""
    rows, answers, documents = [], [], []
    for own, candidates in zip(labelled, earlier, strict=True):
        number = own.sentence.index
        saw_context = own.shown.issuperset(range(max(0, number - 2), number))
        is_known = own.point != "x" and own.need not in ("A", "T") and saw_context
        rows += candidates.values()
        answers += [other == own.need if is_known and other in own.shown else None for other in candidates]
        documents += [own.document] * len(candidates)
    probabilities = iter(expit(trainer.stage("supplier", rows, answers, documents, 150)).tolist())
    return [{other: next(probabilities) for other in candidates} for candidates in earlier]


def train(labelled: list[Labelled], folder: Path) -> list[SentenceOdds]:
    """Save the models, and return each sentence's held-out odds."""
    folder.mkdir(exist_ok=True)
    trainer = Trainer(folder)
    leads, leanings = train_leads(trainer, labelled), train_leanings(trainer, labelled)
    pairs = list(zip(labelled, leanings, strict=True))
    rows = [sentence_row(own.context, own.sentence, leaning, leads[own.document]) for own, leaning in pairs]
    cues, documents = [sentence_cues(own.sentence) for own in labelled], [own.document for own in labelled]

    points = [POINTS.index(own.point) for own in labelled]
    needs = [None if own.point == "x" else {"A": 0, "T": 1}.get(own.need, 2) for own in labelled]
    cue_answers = {
        "worth_cues": ([float(max(0, 3 - point)) for point in points], 60),
        "empty_cues": ([own.point == "0" for own in labelled], 5),
        "debris_cues": ([own.point == "x" for own in labelled], 3),
        "alone_cues": ([None if need is None else need == 0 for need in needs], 8),
        "particular_cues": ([None if need is None else need == 2 for need in needs], 12),
    }
    for name, (answers, penalty) in cue_answers.items():
        trainer.add_cues("sentence", name, rows, cues, answers, documents, penalty, fewest=4)
    point_odds = softmax(trainer.stage("point", rows, points, documents, 100), axis=1).tolist()
    need_odds = softmax(trainer.stage("need", rows, needs, documents, 120), axis=1).tolist()

    earlier = [
        suppliers(own.context, own.sentence, row, leaning, leads[own.document])
        for (own, leaning), row in zip(pairs, rows, strict=True)
    ]
    supplied = train_suppliers(trainer, labelled, earlier)
    record = {"data": "data/labels/sentences.jsonl", "documents": len(set(documents)), "sentences": len(labelled)}
    write_metadata(folder, "sentences", stages=trainer.stages, cues=trainer.cue_names, training=record)
    return list(map(combine, point_odds, need_odds, supplied, leanings))


def alone(odds: SentenceOdds) -> float:
    return 1 - odds.needs_topic - odds.needs_other - sum(odds.needs.values())


def figures(judged: list[tuple[Labelled, SentenceOdds]]) -> dict[str, float]:
    prose = [(own, odds) for own, odds in judged if own.point != "x"]

    def auc(some, answer, score):
        return roc_auc_score([answer(own) for own, _ in some], [score(odds) for _, odds in some])

    def safety(pair):
        return alone(pair[1]) * (1 - pair[1].empty - pair[1].debris)

    by_document = defaultdict(list)
    for pair in judged:
        by_document[pair[0].document].append(pair)
    with_main = [members for members in by_document.values() if any(own.point == "3" for own, _ in members)]
    late = [members for members in with_main if members[0][0].point != "3"]
    safest = sorted(judged, key=safety)[-len(judged) // 10 :]
    named = [(own, odds) for own, odds in prose if isinstance(own.need, int)]

    def finds_main(documents):
        return np.mean([max(members, key=lambda pair: pair[1].main)[0].point == "3" for members in documents])

    return {
        "Main point, AUC": auc(judged, lambda own: own.point == "3", lambda odds: odds.main),
        "Main point or key fact, AUC": auc(judged, lambda own: own.point in "32", lambda odds: odds.key),
        "Empty, AUC": auc(judged, lambda own: own.point == "0", lambda odds: odds.empty),
        "Debris, AUC": auc(judged, lambda own: own.point == "x", lambda odds: odds.debris),
        "Stands alone, AUC": auc(prose, lambda own: own.need == "A", alone),
        "Needs at most the topic, AUC": auc(
            prose, lambda own: own.need in ("A", "T"), lambda odds: alone(odds) + odds.needs_topic
        ),
        "The likeliest main point is one": finds_main(with_main),
        "The same, where the first sentence is not": finds_main(late),
        "The safest tenth stands alone and says something": np.mean(
            [own.need == "A" and own.point in "321" for own, _ in safest]
        ),
        "The likeliest needed sentence is the one": np.mean(
            [max(odds.needs, key=odds.needs.get, default=None) == own.need for own, odds in named]
        ),
        "The previous sentence is the one": np.mean([own.need == own.sentence.index - 1 for own, _ in named]),
    }


def report(judged: list[tuple[Labelled, SentenceOdds]]) -> None:
    news, others = (figures([pair for pair in judged if pair[0].is_news == wanted]) for wanted in (True, False))
    print("\n| Held out | News | Other genres |\n|---|---|---|")
    for name in news:
        print(f"| {name} | {news[name]:.3f} | {others[name]:.3f} |")


if __name__ == "__main__":
    labelled = list(labelled_sentences(arguments(__doc__).parse_args().corpora))
    report(list(zip(labelled, train(labelled, SHIPPED / "sentences"), strict=True)))
