"""Whether the large CUPS model's probabilities make better word trees for the ILP mode than the references alone.

Trees are fitted to either kind of label on stories that no shipped model has seen, both afresh and on top of the
shipped trees. All run under the shipped weights, on the validation stories.
"""

import subprocess
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import lightgbm
import numpy as np
from common import arguments, ilpsum, rows

from ilpsum.analysis.pipeline import outline_of
from ilpsum.features.targets import labels, stemmed_tokens
from ilpsum.features.word_model import Reading
from ilpsum.features.word_table import CATEGORICAL
from ilpsum.learn.boosting import binned, stack
from ilpsum.neural.devices import pick_device
from ilpsum.neural.items import Item
from ilpsum.neural.labelling import Labelled, Viewer
from ilpsum.neural.teacher import Teacher
from ilpsum.scoring.linear import two_stage_room
from ilpsum.scoring.model import LinearModel
from ilpsum.scoring.shortlist import best_sentences
from ilpsum.support.folders import SHIPPED, model_folder
from ilpsum.support.trees import Booster, as_table
from ilpsum.support.workers import in_batches, ordered_map

ROUNDS = {"fresh": 160, "continued": 40}
shipped = cache(partial(LinearModel.load, SHIPPED / "ilp"))


def describe(viewer: Viewer, row) -> tuple[np.ndarray, Labelled]:
    """The table of a story's shortlisted words, and their labels as a teacher takes them. It reads one window."""
    outline = outline_of(row.content, store=True)
    reading = Reading(shipped().words, outline)
    shortlist = outline.parse(best_sentences(outline, reading.worth, two_stage_room(50)))
    table, whole = as_table(reading.word_table(shortlist), shipped().words.boosters[0].feature_name()), outline.parse()
    tokens = stemmed_tokens(whole.numbered[number] for number in shortlist.numbered)
    truth = labels(tokens, row.references).astype(np.float32)
    item = Item(word_keys=[token.index for token in tokens], word_labels=truth, span_labels=np.zeros((0, 1)))
    return table, Labelled([item], viewer.items(whole, {})[:1])


def fit(table: np.ndarray, truth: np.ndarray, earlier: Booster, start: str) -> Booster:
    names = earlier.feature_name()
    parameters = binned(table, names, CATEGORICAL, "cross_entropy", jobs=1, seed=0).params
    data = lightgbm.Dataset(table, truth, feature_name=names, categorical_feature=CATEGORICAL)
    return lightgbm.train(parameters, data, ROUNDS[start], init_model=earlier if start == "continued" else None)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--teacher", type=model_folder, default="cups-large")
    parser.add_argument("--stories", type=int, default=700)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    stories = rows(given.corpora, "cnn/train-03")[: given.stories]
    teacher = Teacher(given.teacher / "extractor", "extractor", pick_device("auto"))
    tables, truths = [], {"hard": [], "soft": []}
    for batch in in_batches(ordered_map(partial(describe, teacher.viewer), stories, given.jobs), 256):
        labelled = [own for _, own in batch]
        tables += [table for table, _ in batch]
        truths["hard"] += [own.items[0].word_labels.copy() for own in labelled]
        teacher.soften(labelled)
        truths["soft"] += [own.items[0].word_labels for own in labelled]

    table, words, systems = stack(tables), shipped().words, ["--system", "ilp:coherence=false"]
    for start in ROUNDS:
        for kind, truth in truths.items():
            targets = zip(np.vstack(truth).T.copy(), words.boosters, strict=True)
            boosters = [fit(table, column, earlier, start) for column, earlier in targets]
            folder = Path(f"runs/{start}-{kind}-trees")
            replace(shipped(), words=replace(words, boosters=boosters)).save(folder)
            systems += ["--system", f"{folder}:coherence=false"]
    options = ["--words", 50, *(["--jobs", given.jobs] if given.jobs else [])]
    subprocess.run(ilpsum("compare", given.corpora / "cnn/validation.jsonl.gz", *systems, *options), check=True)
