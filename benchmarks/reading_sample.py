"""Print seeded random compressed sentences from cnn/validation, with their cuts marked, for a reader to judge."""

import random

from common import arguments, rows

from ilpsum.explain.terminal import coloured
from ilpsum.summarizer import open_model

SYSTEMS = {"ilp": ("ilp", {}), "cups": ("cups", {}), "cups-ilp": ("cups", {"words": 50})}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("system", choices=list(SYSTEMS))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--rewrites", action="store_true", help="print whole summaries that hold a rewrite instead")
    given = parser.parse_args()
    name, options = SYSTEMS[given.system]
    model, stories, found = open_model(name, remember=True), rows(given.corpora, "cnn/validation"), 0
    random.Random(given.seed).shuffle(stories)
    for story in stories:
        marked = coloured(model.summarize(story.content, **options), colour=False)
        for text in [marked] * ("{+" in marked) if given.rewrites else [t for t in marked.split("\n") if "[-" in t]:
            found += 1
            print(f"{found}. {text}")
            if found == given.count:
                raise SystemExit
