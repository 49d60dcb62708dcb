"""Train the model of `--focus-by words`: term statistics, and boosted trees for sentences and for words."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np
from common import arguments, records
from questions import SETS, answer_sentences, answer_words, questions
from sklearn.metrics import roc_auc_score

from ilpsum.analysis.outline import Outline
from ilpsum.analysis.pipeline import outline_of
from ilpsum.features.focus.matches import Matches
from ilpsum.features.focus.model import FOLDER
from ilpsum.features.focus.question import Question, TermStatistics, root
from ilpsum.features.focus.sentence_columns import sentence_columns
from ilpsum.features.focus.word_columns import CATEGORICAL, word_rows
from ilpsum.support.folders import write_metadata
from ilpsum.support.trees import as_table, save_trees
from ilpsum.support.words import TERM, stem, stems

MOST_QUESTIONS = {"nq": None, "squad": 2_400, "hotpotqa": None}
COPIES = {"nq": 1, "squad": 1, "hotpotqa": 3}  # each in a form of its own, since that set is small
FORMS = {"as given": 0.45, "untitled": 0.2, "one passage": 0.1, "topic": 0.13, "unrelated": 0.12}
NEWS_STORIES = 1_500  # so that the words of speech and of daily life do not count as rare
TREES = {
    "objective": "binary",
    "learning_rate": 0.06,
    "num_leaves": 20,
    "min_data_in_leaf": 60,
    "feature_fraction": 0.4,
    "lambda_l2": 20,
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


@dataclass
class Example:
    """A question in one form, with the numbers of the sentences that answer it."""

    row: dict
    form: str
    question: str
    outline: Outline
    answering: list[int]


def in_form(row: dict, form: str, other_question: str, statistics: TermStatistics) -> Example:
    """The sets are all titled passages of Wikipedia, so their questions are also posed as other users would."""
    question, passages = row["question"], row["passages"]
    if form == "one passage":
        passages = [passage for passage in passages if passage["id"] in row["gold"]]
    if form in ("untitled", "one passage") or (form != "as given" and len(question) % 2):
        passages = [passage | {"title": ""} for passage in passages]
    if form == "topic":
        terms = Question.of(question, statistics).terms
        question = " ".join(word for word in TERM.findall(question.lower()) if stem(word) in terms)
    outline = outline_of(passages, store=True)
    if form == "unrelated":
        return Example(row, form, other_question, outline, [])
    return Example(row, form, question, outline, answer_sentences(outline, row))


def examples(sets: dict[str, list[dict]], statistics: TermStatistics) -> Iterator[Example]:
    chance = random.Random(0)
    for name, rows in sets.items():
        others = [row["question"] for other in SETS if other != name for row in sets[other]]
        for row in rows * COPIES[name]:
            (form,) = chance.choices(list(FORMS), list(FORMS.values()))
            example = in_form(row, form, chance.choice(others), statistics)
            if example.answering or form == "unrelated":
                yield example


def count_terms(corpora: Path, sets: dict[str, list[dict]]) -> TermStatistics:
    texts = {passage["text"] for rows in sets.values() for row in rows for passage in row["passages"]}
    for story in records(corpora, "cnn/train-00")[:NEWS_STORIES]:
        words = story["document"].split()
        texts.update(" ".join(words[first : first + 100]) for first in range(0, len(words), 100))
    counts = Counter(word for text in texts for word in set(stems(text)))
    return TermStatistics(len(texts), {word: n for word, n in counts.items() if n > 2}, recurrence(sets))


def recurrence(sets: dict[str, list[dict]]) -> dict[str, float]:
    asked, repeated = Counter(), Counter()
    for row in (row for rows in sets.values() for row in rows):
        outline = outline_of([passage for passage in row["passages"] if passage["id"] in row["gold"]])
        said = {root(word) for number in answer_sentences(outline, row) for word in outline.stems[number]}
        said |= {root(word) for title in outline.source.titles for word in stems(title)}
        for word in set(stems(row["question"])):
            asked[word] += 1
            repeated[word] += root(word) in said
    return {word: round((repeated[word] + 0.65 * 10) / (n + 10), 2) for word, n in asked.items() if n >= 15}


def fit_sentences(table: np.ndarray, names: list[str], truth: np.ndarray, rounds: int = 300) -> lightgbm.Booster:
    """More of a match never lowers the odds, which keeps the trees sensible on text of other kinds."""
    parameters = TREES | {"monotone_constraints": [int(name.startswith("match")) for name in names]}
    data = lightgbm.Dataset(table, truth, feature_name=names, categorical_feature=["kind"])
    return lightgbm.train(parameters, data, rounds)


def sentence_table(given: list[Example], statistics: TermStatistics) -> tuple[np.ndarray, list[str], np.ndarray]:
    tables, truths = [], []
    for example in given:
        columns = sentence_columns(Matches(example.outline, example.question, statistics))
        tables.append(as_table(columns, list(columns)))
        truths.append(np.isin(np.arange(len(tables[-1])), example.answering))
    return np.vstack(tables), list(columns), np.concatenate(truths)


def word_table(given: list[Example], statistics: TermStatistics) -> tuple[np.ndarray, list[str], np.ndarray]:
    """The words of each question's first answering sentence."""
    rows, truth = [], []
    for example in given:
        if example.answering:
            raw = example.outline.sentences[example.answering[0]]
            sentence = example.outline.parse([raw]).numbered[raw.index]
            rows += word_rows(Matches(example.outline, example.question, statistics), sentence)
            truth += answer_words(raw.text, example.row["answers"])
    return np.array([list(row.values()) for row in rows], np.float32), list(rows[0]), np.array(truth)


def fit_words(table: np.ndarray, names: list[str], truth: np.ndarray) -> lightgbm.Booster:
    data = lightgbm.Dataset(table, truth, feature_name=names, categorical_feature=CATEGORICAL)
    return lightgbm.train(TREES | {"learning_rate": 0.08}, data, 150)


def training_sets(corpora: Path) -> dict[str, list[dict]]:
    return {name: questions(corpora, name, "train", MOST_QUESTIONS[name]) for name in SETS}


def build(corpora: Path, folder: Path) -> None:
    sets = training_sets(corpora)
    statistics = count_terms(corpora, sets)
    train = list(examples(sets, statistics))
    held = [in_form(row, "as given", "", statistics) for name in SETS for row in questions(corpora, name, "validation")]
    record = {"data": {name: len(rows) for name, rows in sets.items()}}
    folder.mkdir(exist_ok=True)
    for part, tabulate, fit in [("sentences", sentence_table, fit_sentences), ("words", word_table, fit_words)]:
        trees = fit(*tabulate(train, statistics))
        save_trees(trees, folder / f"{part}.lightgbm.gz")
        table, _, truth = tabulate(held, statistics)
        record[f"validation_auc_of_{part}"] = round(roc_auc_score(truth, trees.predict(table, num_threads=1)), 3)
    statistics.save(folder / "terms.json.gz")
    write_metadata(folder, "focus-words", training=record)
    print(record)


if __name__ == "__main__":
    build(arguments(__doc__).parse_args().corpora, FOLDER)
