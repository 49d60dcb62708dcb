"""Whether the large CUPS model's probabilities make better word trees for the ILP mode than the references alone.

Both kinds are fitted to the same stories, which the shipped ranker has not seen, and run under the shipped weights.
"""

import subprocess
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from common import arguments, ilpsum, rows

from ilpsum.analysis.pipeline import outline_of
from ilpsum.features.targets import labels, stemmed_tokens
from ilpsum.features.word_model import Reading
from ilpsum.features.word_table import CATEGORICAL
from ilpsum.learn.boosting import binned, boost, stack
from ilpsum.neural.devices import pick_device
from ilpsum.neural.items import Item
from ilpsum.neural.labelling import Labelled, Viewer
from ilpsum.neural.teacher import Teacher
from ilpsum.scoring.linear import two_stage_room
from ilpsum.scoring.model import LinearModel
from ilpsum.scoring.shortlist import best_sentences
from ilpsum.support.folders import SHIPPED, model_folder
from ilpsum.support.trees import as_table
from ilpsum.support.workers import in_batches, ordered_map

ROUNDS = 160
shipped = cache(partial(LinearModel.load, SHIPPED / "ilp"))


def describe(viewer: Viewer, row) -> tuple[list[str], np.ndarray, Labelled]:
    """The names and the table of a story's shortlisted words, and their labels as a teacher takes them."""
    outline = outline_of(row.content, store=True)
    reading = Reading(shipped().words, outline)
    shortlist = outline.parse(best_sentences(outline, reading.worth, two_stage_room(50)))
    columns, whole = reading.word_table(shortlist), outline.parse()
    tokens = stemmed_tokens(whole.numbered[number] for number in shortlist.numbered)
    truth = labels(tokens, row.references).astype(np.float32)
    item = Item(word_keys=[token.index for token in tokens], word_labels=truth, span_labels=np.zeros((0, 1)))
    return list(columns), as_table(columns, list(columns)), Labelled([item], viewer.items(whole, {}))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--teacher", type=model_folder, default="cups-large")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    stories = [*rows(given.corpora, "cnn/train-03"), *rows(given.corpora, "cnn/train-04")]
    teacher = Teacher(given.teacher / "extractor", "extractor", pick_device("auto"))
    described = ordered_map(partial(describe, teacher.viewer), stories, given.jobs)
    tables, truths = [], {"hard": [], "soft": []}
    for batch in in_batches(described, 256):
        names, labelled = batch[0][0], [own for _, _, own in batch]
        tables += [table for _, table, _ in batch]
        truths["hard"] += [own.items[0].word_labels.copy() for own in labelled]
        teacher.soften(labelled)
        truths["soft"] += [own.items[0].word_labels for own in labelled]

    table = stack(tables)
    data, systems = binned(table, names, CATEGORICAL, "cross_entropy", given.jobs, seed=0), []
    for kind, truth in truths.items():
        boosters = [boost(data, column, np.zeros(len(table), bool), rounds=ROUNDS) for column in np.vstack(truth).T]
        replace(shipped(), words=replace(shipped().words, boosters=boosters)).save(Path(f"runs/{kind}-trees"))
        systems += ["--system", f"runs/{kind}-trees:coherence=false"]
    jobs = ["--jobs", given.jobs] if given.jobs else []
    subprocess.run(ilpsum("compare", given.corpora / "cnn/validation.jsonl.gz", *systems, *jobs), check=True)
