"""Train the model of `--focus-by meaning`: heads on a frozen cross-encoder, and trees that weigh them with `words`.

Build the `words` model first. The encoder's states are kept in runs/focus-states, which takes about 4 GB.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np
import torch
from build_focus_words import TREES, Example, examples, fit_sentences, in_form, sentence_table, training_sets
from common import arguments
from focus_states import ENCODER, RememberingEncoder
from questions import SETS, answer_sentences, answer_words, questions
from safetensors.torch import save_file
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from ilpsum.analysis.pipeline import outline_of
from ilpsum.features.focus.model import Answers, FocusModel, load_focus_model
from ilpsum.features.focus.stretches import stretches
from ilpsum.neural.focus import FOLDER, read_stretches, worth_reading
from ilpsum.neural.focus_heads import FocusHeads
from ilpsum.support.folders import write_metadata
from ilpsum.support.trees import as_table, save_trees

SENTENCE_ENCODER = {
    "name": "sentence-transformers/all-MiniLM-L6-v2",
    "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
FOR_TREES = {"nq": 160, "squad": 110, "hotpotqa": 170}  # the first questions of each set; the heads never see them
FOR_HEADS = {"nq": slice(300, 1_800), "squad": slice(250, 2_750)}
HIDDEN, DROPOUT, EPOCHS, BATCH, RATE, DECAY = 64, 0.2, 3, 8, 1e-3, 0.1
LINEAR = "was_read match_words match_words_to_best match_relevance match_relevance_to_best match_within_stretch".split()
LINEAR += ["match_answer", "match_answer_to_best"]
BESIDES = """kind question_terms has_title length beyond_best linked linked_joint linked_new shared_name leads_on
    match_kind match_title_asked match_share match_local_to_best""".split()


@dataclass
class Lesson:
    """A stretch that holds its question's answer."""

    states: torch.Tensor
    lengths: list[int]
    sentences: torch.Tensor  # which of them answer
    words: torch.Tensor


def lessons(rows: list[dict], encoder: RememberingEncoder) -> Iterator[Lesson]:
    """Every third passage loses its title."""
    for number, row in enumerate(rows):
        gold = [passage for passage in row["passages"] if passage["id"] in row["gold"]]
        outline = outline_of([passage | {"title": ""} for passage in gold] if number % 3 == 0 else gold)
        answering = answer_sentences(outline, row)
        for stretch in stretches(outline):
            sentences = [raw.index in answering for raw in stretch.sentences]
            if any(sentences):
                words = [answer_words(raw.text, row["answers"]) for raw in stretch.sentences]
                states = torch.from_numpy(encoder.encode(row["question"], stretch).words)
                yield Lesson(states, list(map(len, words)), torch.tensor(sentences), torch.tensor(sum(words, [])))
                break


def head_questions(corpora: Path, name: str) -> list[dict]:
    return questions(corpora, name, "train")[FOR_HEADS[name]]


def loss(heads: FocusHeads, lesson: Lesson) -> torch.Tensor:
    """Any answering sentence will do. Every word of the answer should stand out, in its stretch and on its own."""
    sentences, words = heads(lesson.states, lesson.lengths)
    which_sentence = -sentences.log_softmax(0)[lesson.sentences].logsumexp(0)
    which_words = -words.log_softmax(0)[lesson.words].mean()
    each_word = torch.nn.functional.binary_cross_entropy_with_logits(words, lesson.words.float())
    return which_sentence + 0.5 * which_words + 3 * each_word


def fit_heads(given: list[Lesson]) -> FocusHeads:
    torch.manual_seed(0)
    sample = torch.cat([lesson.states for lesson in given[::10]]).float()
    heads = FocusHeads(sample.shape[1], HIDDEN, DROPOUT)
    heads.centre, heads.scale = sample.mean(0), sample.std(0) + 0.05
    order = random.Random(0).sample(given * EPOCHS, len(given) * EPOCHS)
    batches = [order[first : first + BATCH] for first in range(0, len(order), BATCH)]
    optimizer = torch.optim.AdamW(heads.parameters(), RATE, weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=len(batches), pct_start=0.1)
    for batch in batches:
        optimizer.zero_grad()
        torch.stack([loss(heads, lesson) for lesson in batch]).mean().backward()
        optimizer.step()
        schedule.step()
    return heads.eval()


def held_out_answers(corpora: Path) -> Iterator[tuple[Example, Answers]]:
    """The questions for the trees, each as judged by a `words` model that was trained without it."""
    model = load_focus_model()
    taught = list(examples(training_sets(corpora), model.statistics))
    table, names, truth = sentence_table(taught, model.statistics)
    ids = np.repeat([example.row["id"] for example in taught], [len(e.outline.sentences) for e in taught])
    wanted = {row["id"] for name in SETS for row in questions(corpora, name, "train", FOR_TREES[name])}
    others = ~np.isin(ids, sorted(wanted))
    without = FocusModel(model.statistics, fit_sentences(table[others], names, truth[others]), model.word_trees)
    for example in {example.row["id"]: example for example in taught if example.row["id"] in wanted}.values():
        yield example, Answers(example.outline, example.question, without)


def meaning_table(
    judged: list[tuple[Example, Answers]], encoder: RememberingEncoder, heads: FocusHeads
) -> tuple[np.ndarray, np.ndarray]:
    tables, truths = [], []
    for example, answers in judged:
        numbers = worth_reading(answers.matches, answers.odds)
        columns, _ = read_stretches(answers.matches, answers.odds, numbers, encoder, heads)
        tables.append(as_table(answers.columns | columns, LINEAR + BESIDES))
        truths.append(np.isin(np.arange(len(answers.odds)), example.answering))
    return np.vstack(tables), np.concatenate(truths)


def fit_blend(table: np.ndarray, truth: np.ndarray) -> tuple[LogisticRegression, lightgbm.Booster]:
    """There are few questions, so a linear model does most of the work, and small trees correct it."""
    linear = LogisticRegression(C=0.1, max_iter=1000).fit(table[:, : len(LINEAR)], truth)
    names, start = LINEAR + BESIDES, linear.decision_function(table[:, : len(LINEAR)])
    data = lightgbm.Dataset(table, truth, feature_name=names, categorical_feature=["kind"], init_score=start)
    rising = [int(name.startswith("match")) for name in names]
    parameters = TREES | {"num_leaves": 6, "learning_rate": 0.04, "monotone_constraints": rising}
    return linear, lightgbm.train(parameters, data, 100)


def named_weights(linear: LogisticRegression, names: list[str]) -> dict[str, float]:
    return dict(zip([*names, "one"], np.append(linear.coef_, linear.intercept_).astype(float).round(4), strict=True))


def fit_encoder_alone(table: np.ndarray, truth: np.ndarray) -> dict[str, float]:
    names = [name for name in LINEAR if not name.startswith("match_words")]
    columns = table[:, [LINEAR.index(name) for name in names]]
    return named_weights(LogisticRegression(C=0.1, max_iter=1000).fit(columns, truth), names)


def build(corpora: Path, folder: Path) -> None:
    encoder, statistics = RememberingEncoder(), load_focus_model().statistics
    taught = [lesson for name in FOR_HEADS for lesson in lessons(head_questions(corpora, name), encoder)]
    heads = fit_heads(taught)
    table, truth = meaning_table(list(held_out_answers(corpora)), encoder, heads)
    linear, trees = fit_blend(table, truth)
    weights = {"weights": named_weights(linear, LINEAR), "encoder_weights": fit_encoder_alone(table, truth)}

    rows = [row for name in SETS for row in questions(corpora, name, "validation", 30)]
    held = [in_form(row, "as given", "", statistics) for row in rows]
    table, truth = meaning_table([(e, Answers(e.outline, e.question)) for e in held], encoder, heads)
    odds = linear.decision_function(table[:, : len(LINEAR)]) + trees.predict(table, raw_score=True, num_threads=1)
    record = {"for_heads": len(taught), "for_trees": FOR_TREES, "validation_auc": round(roc_auc_score(truth, odds), 3)}

    shape = {"columns": len(heads.centre), "hidden": HIDDEN}
    encoders = {"encoder": ENCODER, "sentence_encoder": SENTENCE_ENCODER}
    write_metadata(folder, "focus-meaning", **encoders, heads=shape, **weights, training=record)
    save_file(heads.state_dict(), folder / "heads.safetensors")
    save_trees(trees, folder / "sentences.lightgbm.gz")
    print(record)


if __name__ == "__main__":
    build(arguments(__doc__).parse_args().corpora, FOLDER)
