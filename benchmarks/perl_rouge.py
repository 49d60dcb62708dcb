"""Score stored summaries of cnn/test with Perl ROUGE-1.5.5, as the CUPS paper did. Perl needs its XML::Parser."""

import json
from pathlib import Path

from common import arguments, records
from rouge_metric import PerlRouge

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("results", nargs="+", type=Path, help="files that `ilpsum compare --results` wrote")
    given = parser.parse_args()
    references = {story["id"]: story["summary"] for story in records(given.corpora, "cnn/test")}
    rouge = PerlRouge(rouge_n_max=2, rouge_l=True, stemming=True)
    for path in given.results:
        written = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        scores = rouge.evaluate([row["summary"] for row in written], [[references[row["id"]]] for row in written])
        print(path.name, *(f"{name} {100 * score['f']:.2f}" for name, score in scores.items()))
