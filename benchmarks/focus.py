"""ROUGE-1 recall of a reference's first sentence, with and without that sentence as the focus."""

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
    given = parser.parse_args()
    recalls = []
    for row in rows(given.corpora, f"cnn/{given.split}")[: given.stories]:
        first = row.references[0].split("\n")[0]
        recalls.append(
            [Rouge().score(ilpsum.summarize(row.content, focus=focus).text, [first])[0, 1] for focus in (None, first)]
        )
    print("recall without the focus {:.1f}, with it {:.1f}".format(*np.mean(recalls, axis=0)))
