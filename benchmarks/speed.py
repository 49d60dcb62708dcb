"""Whole commands on raw text, from process start to last row, with an empty cache of parses."""

import sys
import tempfile
from pathlib import Path

from common import arguments, ilpsum, measure, records, write_jsonl

from ilpsum.support import cache

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
PARSE_ALONE = """
import json, sys
from ilpsum.analysis.parsers.spacy_parser import load
paragraphs = (p for line in open(sys.argv[1]) for p in json.loads(line)["document"].split("\\n"))
for _ in load().pipe(paragraphs, batch_size=48): pass
"""


def summarize(path, *options, **environment):
    return measure(*ilpsum("summarize", path, *options), ILPSUM_CACHE=str(path.parent), **environment)


def corpus(stories, folder):
    """Against the parser alone, one job against two, and a corpus against a tenth of it."""
    large, small = write_jsonl(folder / "large.jsonl", stories), write_jsonl(folder / "small.jsonl", stories[::10])
    parse, _ = measure(sys.executable, "-c", PARSE_ALONE, large, **ONE_THREAD)
    one, memory = summarize(large, "--jobs", 1, **ONE_THREAD)
    print(f"{len(stories)} stories: {one:.0f} s against {parse:.0f} s for the parse alone, {one / parse:.2f} times")
    two, _ = summarize(large, "--jobs", 2, watch_memory=False)
    print(f"--jobs 2: {two:.0f} s, {one / two:.2f} times faster")
    tenth, less = summarize(small, "--jobs", 1, **ONE_THREAD)
    print(f"ten times the corpus: {one / tenth:.1f} times as long; {memory:.0f} MB against {less:.0f} MB")


def book(stories, folder):
    text, results = "\n\n".join(story["document"] for story in stories), []
    for size in (150_000, 1_500_000):
        (folder / "book.txt").write_text(text[:size], encoding="utf-8")
        results.append(summarize(folder / "book.txt", "--words", 200, **ONE_THREAD))
        print(f"{size:,} characters: {results[-1][0]:.0f} s, {results[-1][1]:.0f} MB")
    print(f"ten times the document: {results[1][0] / results[0][0]:.1f} times as long")


def cups(stories, folder):
    stories = stories[:500]
    path = write_jsonl(folder / "cups.jsonl", stories)
    for options in ([], ["--words", 50]):
        seconds, megabytes = summarize(path, "--mode", "cups", *options)
        print(f"--mode cups {options}: {len(stories) / seconds:.1f} stories a second, {megabytes:.0f} MB")


def start(stories, folder):
    print(f"ilpsum --help: {min(measure(*ilpsum('--help'))[0] for _ in range(5)):.2f} s")
    print(f"one story: {summarize(write_jsonl(folder / 'one.jsonl', stories[:1]))[0]:.1f} s")


if __name__ == "__main__":
    measures = {function.__name__: function for function in (start, corpus, book, cups)}
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(measures), default=list(measures))
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "downloads").symlink_to(cache.directory() / "downloads")
        for chosen in given.only:
            measures[chosen](records(given.corpora, "cnn/test")[:1000], Path(name))
