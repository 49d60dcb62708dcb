"""Kept-token F1 and compression rate of `compress` on Google's sentence pairs."""

from collections import Counter

from common import arguments, records

from ilpsum.summarizer import open_model
from ilpsum.support.words import TERM

SETTINGS = {
    "plausibility alone, --no-guards": {"guards": False, "salience": 0},
    "plausibility alone": {"salience": 0},
    "default": {},
}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", default="cups")
    given = parser.parse_args()
    model, pairs = open_model(given.model, remember=True), records(given.corpora, f"google/{given.split}")
    for name, options in SETTINGS.items():
        totals = Counter()
        for pair in pairs:
            text = model.compress([pair["sentence"]], **options).text
            kept, gold, whole = (
                Counter(TERM.findall(t.lower())) for t in (text, pair["compression"], pair["sentence"])
            )
            totals.update(right=(kept & gold).total(), kept=kept.total(), gold=gold.total(), whole=whole.total())
        f1 = 200 * totals["right"] / (totals["kept"] + totals["gold"])
        kept, gold = (totals[key] / totals["whole"] for key in ("kept", "gold"))
        print(f"{name}: F1 {f1:.1f}; keeps {kept:.0%} of the words, and the references {gold:.0%}")
