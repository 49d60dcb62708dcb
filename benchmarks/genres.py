"""ROUGE-1 and the share of the budget used, on each set that is not CNN, beside LexRank and the first words."""

import json
import subprocess
from pathlib import Path
from statistics import fmean

from common import GENRES, arguments, ilpsum, records, write_jsonl

BASELINES = ("first-words", "lexrank")


def compare(corpus: Path, words: int, model: str) -> list[dict]:
    systems = [part for name in (*BASELINES, model) for part in ("--system", name)]
    command = ilpsum("compare", corpus, "--words", words, "--format", "json", *systems)
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["results"]


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--model", default="ilp", help="a system, as `ilpsum compare` takes it")
    parser.add_argument("--sets", nargs="+", default=list(GENRES), choices=list(GENRES))
    parser.add_argument("--split", default="test")
    parser.add_argument("--documents", type=int, default=100, help="the first so many of each set")
    given = parser.parse_args()
    folder = Path("runs/genres")
    folder.mkdir(parents=True, exist_ok=True)

    print("| Set | Budget | First words | LexRank | ilpsum | Budget used, % |\n|---|---|---|---|---|---|")
    scores = []
    for name in given.sets:
        sample = records(given.corpora, f"{name}/{given.split}")[: given.documents]
        results = compare(write_jsonl(folder / f"{name}.jsonl", sample), GENRES[name], given.model)
        scores.append([result["rouge"]["rouge1"]["mean"] for result in results])
        cells = " | ".join(f"{score:.1f}" for score in scores[-1])
        print(f"| `{name}` | {GENRES[name]} | {cells} | {100 * results[-1]['words'] / GENRES[name]:.0f} |", flush=True)
    means = " | ".join(f"{fmean(column):.1f}" for column in zip(*scores, strict=True))
    print(f"| Mean | | {means} | |")
