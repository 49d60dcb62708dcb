"""ROUGE-1 recall of a reference's first sentence, without a focus and with that sentence as the focus."""

import warnings

import numpy as np
from common import arguments, rows

import ilpsum
from ilpsum.evaluation.rouge import Rouge

if __name__ == "__main__":
    warnings.simplefilter("ignore", ilpsum.IlpsumWarning)
    parser = arguments(__doc__)
    parser.add_argument("--split", default="test")
    parser.add_argument("--stories", type=int, default=300)
    parser.add_argument("--by", nargs="+", choices=["none", "words", "meaning"], default=["none", "words", "meaning"])
    parser.add_argument("--model", default="ilp")
    given = parser.parse_args()
    summarizer = ilpsum.load(given.model)
    stories = rows(given.corpora, f"cnn/{given.split}")[: given.stories]
    for way in given.by:
        recalls = []
        for row in stories:
            first = row.references[0].split("\n")[0]
            options = {} if way == "none" else {"focus": first, "focus_by": way}
            recalls.append(Rouge().score(summarizer.summarize(row.content, **options).text, [first])[0, 1])
        print(f"{way}: {np.mean(recalls):.1f}", flush=True)
