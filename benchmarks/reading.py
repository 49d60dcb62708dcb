"""Draw a seeded sample and write its blind reading sheet. Once the sheet is filled in, run it again to count."""

import random
import subprocess
from pathlib import Path

from common import GENRES, arguments, ilpsum, records, write_jsonl

SAMPLES = {  # the splits that are drawn from, the documents of each, the budget, and the rivals
    "news": (["cnn/train-08"], 200, 50, ["first-sentences"]),
    "genres": ([f"{name}/test" for name in GENRES], 20, 100, ["first-sentences", "lexrank"]),
}


def draw(corpora: Path, splits: list[str], count: int, seed: int) -> list[dict]:
    sample = []
    for split in splits:
        rows = records(corpora, split)
        random.Random(seed).shuffle(rows)
        sample += [{"id": f"{split}:{row['id']}", "document": row["document"]} for row in rows[:count]]
    return sample


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("sample", choices=list(SAMPLES))
    parser.add_argument("--seed", type=int, required=True, help="use one whose sample nothing was mended from")
    parser.add_argument("--splits", nargs="+", help="draw from these instead, as for a trial on validation data")
    parser.add_argument("--documents", type=int, help="of each split")
    parser.add_argument("--systems", nargs="+", default=["ilp"])
    parser.add_argument("--count", action="store_true", help="count the filled sheet")
    given, passed_on = parser.parse_known_args()
    splits, count, words, rivals = SAMPLES[given.sample]
    corpus = Path(f"runs/reading/{given.sample}-{given.seed}.jsonl")
    corpus.parent.mkdir(parents=True, exist_ok=True)
    write_jsonl(corpus, draw(given.corpora, given.splits or splits, given.documents or count, given.seed))
    systems = [part for name in (*rivals, *given.systems) for part in ("--system", name)]
    sheet = ("--ratings" if given.count else "--sheet", corpus.with_suffix(".csv"))
    raise SystemExit(subprocess.call(ilpsum("compare", corpus, "--words", words, *systems, *sheet, *passed_on)))
