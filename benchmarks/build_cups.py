"""Train a shipped CUPS model. Each part resumes if interrupted."""

import json
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

from build_cut_guard import FOLDS, LABELS
from common import arguments, documents_by_id, records, rows

from ilpsum.inputs.row import Row
from ilpsum.learn.settings import Settings
from ilpsum.neural.labelling import JudgedRow
from ilpsum.neural.settings import NETWORKS, PARTS, PRESETS
from ilpsum.neural.train import train_network
from ilpsum.neural.tuning import train_combiner, tune_thresholds
from ilpsum.support.folders import SHIPPED


@dataclass(frozen=True)
class Size:
    """How much data a build takes, and for how long."""

    stories: dict[str, int]  # of cnn/train, by part
    schedules: dict[str, dict]
    checked: int  # validation rows, for each network
    tuned: int  # of cnn/validation, since the large encoder has seen every training story. A third as many check it
    taught: tuple[str, ...] = ()  # the parts that also learn from the large model


SIZES = {
    "cups": Size(
        {"extractor": 10_000, "salience": 2_400},
        {"extractor": {"epochs": 1}, "plausibility": {"epochs": 2}, "salience": {"epochs": 2, "batch": 8}},
        checked=300,
        tuned=900,
        taught=("salience",),
    ),
    "cups-large": Size(
        {"extractor": 2_000, "salience": 1_200},
        {
            "extractor": {"epochs": 3, "batch": 8},
            "plausibility": {"epochs": 4, "batch": 32},
            "salience": {"epochs": 3, "batch": 8},
        },
        checked=120,
        tuned=240,
    ),
    "gpu": Size(
        {"extractor": 25_000, "salience": 10_000},
        {
            "extractor": {"epochs": 2, "batch": 48, "every_window": True, "dropout": True},
            "plausibility": {"epochs": 6, "batch": 48, "dropout": True},
            "salience": {"epochs": 2, "batch": 32, "every_window": True, "dropout": True},
        },
        checked=400,
        tuned=600,
    ),
}
A_FILE = 5_000  # stories
FIRST_TAUGHT_FILE = 3  # the large model's heads have learned from an earlier one


def pairs(corpora: Path, name: str) -> list[Row]:
    return [Row(pair["id"], [pair["sentence"]], (pair["compression"],)) for pair in records(corpora, name)]


def judged_rows(corpora: Path) -> list[JudgedRow]:
    """The sentences with labelled cuts. One document in five is held out, for cut_judges.py."""
    judged = []
    for number, line in enumerate(LABELS.read_text(encoding="utf-8").splitlines()):
        row = json.loads(line)
        for sentence in row["sentences"] if number % FOLDS else []:
            offset, end = sentence["span"]
            text = documents_by_id(corpora, row["corpus"])[row["id"]][offset:end]
            cuts = tuple((start - offset, stop - offset, label != "k") for start, stop, _, label in sentence["cuts"])
            judged.append(JudgedRow(row["id"], [text], (text,), cuts=cuts))
    return judged


def data_for(part: str, corpora: Path, size: Size) -> tuple[list[str], list[Row], list[Row]]:
    """The names of a network's training data, its rows, and its validation rows."""
    if part == "plausibility":
        training = [*pairs(corpora, "google/train"), *judged_rows(corpora)]
        return ["google/train", "data/labels/cuts.jsonl"], training, pairs(corpora, "google/validation")
    first = FIRST_TAUGHT_FILE if part in size.taught else 0
    names = [f"cnn/train-0{first + number}" for number in range(ceil(size.stories[part] / A_FILE))]
    training = [row for name in names for row in rows(corpora, name)]
    return names, training[: size.stories[part]], rows(corpora, "cnn/validation")[: size.checked]


def build(model: str, part: str, size: Size, corpora: Path, output: Path, **work) -> None:
    if part in NETWORKS:
        architecture, schedule = PRESETS["large" if model == "cups-large" else "small"]
        names, training, validation = data_for(part, corpora, size)
        teacher = SHIPPED / "cups-large" if part in size.taught else None
        work |= {"validation": validation, "sources": names, "teacher": teacher}
        train_network(part, training, output, architecture, replace(schedule, **size.schedules[part]), **work)
        return
    stories, work = rows(corpora, "cnn/validation"), work | {"sources": ["cnn/validation"]}
    training, validation = stories[: size.tuned], stories[size.tuned :][: size.tuned // 3]
    if part == "thresholds":
        tune_thresholds(stories[: size.tuned], output, plausibility=0.6, **work)
    else:
        settings = Settings(words=50, epochs=2)
        train_combiner(training, output, settings, validation=validation, trees=SHIPPED / "ilp", **work)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("model", choices=["cups-large", "cups"])
    parser.add_argument("--size", choices=SIZES, help="default: the model's own, which takes one core an hour or three")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("-o", "--output", type=Path, help="default: runs/MODEL")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    output = given.output or Path("runs") / given.model
    for part in given.parts:
        work = {"device": given.device, "jobs": given.jobs}
        build(given.model, part, SIZES[given.size or given.model], given.corpora, output, **work)
