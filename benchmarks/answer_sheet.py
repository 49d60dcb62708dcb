"""Print focused summaries beside their source sentences, to be read for cuts that change an answer or a fact."""

import warnings

from common import arguments
from questions import SETS, questions

import ilpsum

SCORED = 200  # the test questions of each set that answers.py reports on

GUIDE = """# Did a cut do harm?

A program shortened retrieved passages to what answers a question, by choosing sentences and deleting phrases. Each
item gives the question, its known answer, and each output line under the source sentence that it came from. Where a
pronoun or a surname was replaced by a name, the passage's earlier text is given too.

Judge only what was done to the sentences. An answer that is missing, a line that is beside the point, and a fault that
is already in the source do not count. Give each item `ok`, or any of these:

| Verdict | When |
|---|---|
| `answer` | Because of a deletion, a reader would take a different answer from the line than from its source sentence |
| `false` | Because of a deletion, a line states or clearly implies something that its source sentence does not |
| `rewrite` | A name that was put in is the wrong one |

Answer as CSV with the columns `item`, `verdict` and `notes`, and a row for every item. For any verdict but `ok`, quote
the deleted or added words in `notes`.
"""


def entry(summarizer: ilpsum.Summarizer, number: int, row: dict, words: int, focus_by: str) -> str:
    summary = summarizer.summarize(passages=row["passages"], focus=row["question"], focus_by=focus_by, words=words)
    passages = {passage["id"]: passage for passage in row["passages"]}
    lines = [f"## {number}. {row['id']}", f"Question: {row['question']}"]
    lines.append(f"Answer: {row['answers'][0]}")
    chosen = sorted({piece.sentence for piece in summary.pieces if piece.kept})
    for sentence, name, line in zip(chosen, summary.line_passages, summary.text.split("\n"), strict=True):
        offsets = [at for piece in summary.pieces if piece.sentence == sentence for pair in piece.ranges for at in pair]
        text, start, end = passages[name]["text"], min(offsets), max(offsets)
        source = " ".join(text[start:end].split())
        if any(
            span.kind == "rewritten" and span.passage == name and start <= span.start < end for span in summary.spans
        ):
            lines.append(f"  Before it: {' '.join(text[:start].split())}")
        lines += [
            f"  Source ({passages[name]['title']}): {source}",
            f"  Output: {'(the same)' if line == source else line}",
        ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    warnings.simplefilter("ignore", ilpsum.IlpsumWarning)
    parser = arguments(__doc__)
    parser.add_argument("--outputs", type=int, default=100)
    parser.add_argument("--split", default="test")
    parser.add_argument("--skip", type=int, default=SCORED, help="questions of each set")
    parser.add_argument("--model", default="ilp")
    given = parser.parse_args()
    summarizer = ilpsum.load(given.model)
    sets = [questions(given.corpora, name, given.split)[given.skip :] for name in SETS]
    rows = [row for one_of_each in zip(*sets, strict=False) for row in one_of_each][: given.outputs]
    print(GUIDE)
    for number, row in enumerate(rows):
        print(entry(summarizer, number + 1, row, (40, 80)[number // 2 % 2], ("words", "meaning")[number % 2]))
