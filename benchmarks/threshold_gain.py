"""What thresholding gains over the extractor alone, and what limits that gain.

Deleting words raises ROUGE-1 F1 only if the share of them that match the reference is under half of that F1.
"""

from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
from common import arguments, rows
from tabulate import tabulate

from ilpsum.analysis.pipeline import outline_of
from ilpsum.learn.losses import f1, grams
from ilpsum.neural.model import CupsModel
from ilpsum.neural.scorer import NeuralScorer
from ilpsum.selection.context import in_context
from ilpsum.selection.threshold import Thresholding, Thresholds, threshold, top_sentences
from ilpsum.support.folders import model_folder
from ilpsum.support.words import stems
from ilpsum.units.rules import Rules

COLUMNS = ["Sentences", "Guards", "Extractor", "Gain", "Words", "May go, %", "Goes, %", "Matches lost, %"]


def measure(decoder: Thresholding, limits: Thresholds, reference: str) -> Counter:
    """One story's scores, and how many words and matches it has: whole, thresholded, and with every cut made."""
    candidates, alone = decoder.candidates(top_sentences(decoder.ranked, limits.sentences))
    judgements = in_context(candidates, alone, decoder.scorer.extraction[1], limits.context)
    choices = {
        "whole": np.ones(len(candidates.units), bool),
        "cut": threshold(candidates, judgements, limits.plausibility, limits.salience),
        "bare": threshold(candidates, judgements, limits.plausibility, salience=0),
    }
    wanted, found = stems(reference), Counter()
    for name, chosen in choices.items():
        kept = [token.stem for unit in candidates.units if chosen[unit.index] for token in unit.tokens if token.stem]
        found[name, "f1"] = 100 * f1(grams(kept, 1), grams(wanted, 1))
        found[name, "words"], found[name, "matches"] = len(kept), (Counter(kept) & Counter(wanted)).total()
    return found


def table_row(stories: list[Counter]) -> list[str]:
    def mean(*key: str) -> float:
        return np.mean([story[key] for story in stories])

    gains = [story["cut", "f1"] - story["whole", "f1"] for story in stories]
    gain = f"{np.mean(gains):.2f} ± {1.96 * np.std(gains) / np.sqrt(len(gains)):.2f}"
    words = mean("whole", "words")
    may_go, goes = words - mean("bare", "words"), words - mean("cut", "words")
    lost = mean("whole", "matches") - mean("cut", "matches")
    shares = [f"{100 * share:.0f}" for share in (may_go / words, goes / words, lost / goes)]
    return [f"{mean('whole', 'f1'):.2f}", gain, f"{words:.0f}", *shares]


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--model", type=model_folder, default="cups")
    parser.add_argument("--split", default="test")
    parser.add_argument("--stories", type=int)
    given = parser.parse_args()
    model = CupsModel(given.model, remember=True)
    results = {setting: [] for setting in product((2, 3), (True, False))}
    for row in rows(given.corpora, f"cnn/{given.split}")[: given.stories]:
        scorer = NeuralScorer(model, model.combiner, outline_of(row.content, store=True))
        for (count, guards), stories in results.items():
            limits = replace(model.thresholds, sentences=count)
            stories.append(measure(Thresholding(scorer, Rules(guards=guards)), limits, row.references[0]))
    table = [[count, "on" if guards else "off", *table_row(stories)] for (count, guards), stories in results.items()]
    print(tabulate(table, COLUMNS, tablefmt="github", disable_numparse=True))
