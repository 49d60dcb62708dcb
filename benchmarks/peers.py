"""Speed and ROUGE beside sumy's LexRank and beside BART, each pair on the same raw stories in one run."""

import os
import resource
import tempfile
import time
from functools import partial

import numpy as np
from common import arguments, rows
from peer_commands import sumy_lexrank

import ilpsum
from ilpsum.evaluation.rouge import Rouge
from ilpsum.support import cache


def bart():
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    name = "facebook/bart-large-cnn"
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name)

    def summarize(text):
        output = model.generate(**tokenizer(text, truncation=True, max_length=1024, return_tensors="pt"))
        return tokenizer.decode(output[0], skip_special_tokens=True).replace(". ", ".\n")

    return summarize


def ours(model):
    summarizer = ilpsum.load(model)
    return lambda text: summarizer.summarize(text, words=50).text


PAIRS = {  # ours runs first, so that the peak of memory after it is its own
    "sumy": {"ilpsum": partial(ours, "ilp"), "sumy LexRank, 2 sentences": sumy_lexrank},
    "bart": {"cups-large": partial(ours, "cups-large"), "bart-large-cnn": bart},
}


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("peer", choices=PAIRS)
    parser.add_argument("--stories", type=int, default=200)
    given = parser.parse_args()
    stories = rows(given.corpora, "cnn/test")[: given.stories]
    with tempfile.TemporaryDirectory() as empty:
        os.symlink(cache.directory() / "downloads", f"{empty}/downloads")  # noqa: PTH211
        os.environ["ILPSUM_CACHE"] = empty
        for name, load in PAIRS[given.peer].items():
            summarize = load()
            summarize("The models load on this text, which has a verb. " * 2 + stories[-1].content[:400])
            started = time.perf_counter()
            texts = [summarize(story.content) for story in stories]
            speed = len(stories) / (time.perf_counter() - started)
            scores = np.mean(
                [Rouge().score(t, s.references)[:, 2] for t, s in zip(texts, stories, strict=True)], axis=0
            )
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6  # Linux counts kilobytes
            print(f"{name}: {speed:.3f} stories a second; ROUGE F1 {scores.round(2)}; {peak:.1f} GB so far", flush=True)
