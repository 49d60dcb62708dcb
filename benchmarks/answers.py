"""How often the answer to a question survives, with `--focus` and with two baselines that pack whole sentences."""

import time
import warnings
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from common import arguments
from matplotlib.figure import Figure
from packing import CROSS_ENCODER, bm25, cross_encoder, pack, titled_sentences
from questions import SETS, questions, survives
from tabulate import tabulate

import ilpsum
from ilpsum.analysis.pipeline import outline_of
from ilpsum.support import cache
from ilpsum.support.hashing import digest
from ilpsum.support.progress import progress

STYLES = {  # a way of matching and its baseline share a colour
    "meaning": ("--focus-by meaning", "#0072b2", "-o"),
    "words": ("--focus-by words", "#d55e00", "-s"),
    "cross-encoder": ("Cross-encoder, whole sentences", "#0072b2", "--o"),
    "bm25": ("BM25, whole sentences", "#d55e00", "--s"),
}
BASELINES = {"meaning": "cross-encoder", "words": "bm25"}

Kept = list[np.ndarray]
"""For each set, 100 where the answer survived and else 0: a row for each question, and a column for each budget."""


def remembered_cross_encoder(question: str, texts: list[str]) -> list[float]:
    key = digest(CROSS_ENCODER, question, texts)
    if (scores := cache.get("scores", key)) is None:
        cache.put("scores", key, scores := cross_encoder(question, texts))
    return scores


def outputs(summarizer: ilpsum.Summarizer, system: str, row: dict, budgets: list[int]) -> Iterator[str]:
    """Where nothing fits, the output is empty. The budgets share the parser's and the encoder's work."""
    if system in ("bm25", "cross-encoder"):
        sentences, titled = titled_sentences(row["passages"])
        scores = (bm25 if system == "bm25" else remembered_cross_encoder)(row["question"], titled)
        yield from (pack(sentences, scores, words) for words in budgets)
        return
    outline = outline_of(row["passages"], store=True)
    for words in budgets:
        options = summarizer.check_options({"words": words, "focus": row["question"], "focus_by": system})
        try:
            yield summarizer.summarize_document(outline, options).text
        except ilpsum.BudgetError:
            yield ""


def answers_kept(summarizer: ilpsum.Summarizer, sets: dict[str, list[dict]], system: str, budgets: list[int]) -> Kept:
    kept = []
    for name, rows in sets.items():
        texts = (outputs(summarizer, system, row, budgets) for row in progress(rows, f"{system}, {name}", len(rows)))
        kept.append([[survives(text, row["answers"]) for text in own] for own, row in zip(texts, rows, strict=True)])
    return [100.0 * np.array(own) for own in kept]


def shares(kept: Kept) -> np.ndarray:
    """A row for each set, and a column for each budget."""
    return np.array([own.mean(axis=0) for own in kept])


def lead(results: dict[str, Kept], system: str, column: int) -> str:
    """Over the system's baseline on the same questions, with a 95% normal interval."""
    if BASELINES.get(system) not in results:
        return ""
    gains = [(own - other)[:, column] for own, other in zip(results[system], results[BASELINES[system]], strict=True)]
    mean = np.mean([own.mean() for own in gains])
    margin = 1.96 * np.sqrt(sum(own.var(ddof=1) / len(own) for own in gains)) / len(gains)
    return f"{mean:+.1f} [{mean - margin:.1f}, {mean + margin:.1f}]"


def print_table(results: dict[str, Kept], budgets: list[int]) -> None:
    rows = []
    for column, words in enumerate(budgets):
        for system, kept in results.items():
            by_set = shares(kept)[:, column]
            rows.append([system, words, *by_set, by_set.mean(), lead(results, system, column)])
    print(tabulate(rows, ["System", "Words", *SETS, "Mean", "Over its baseline"], "github", floatfmt=".1f"))


def plot(results: dict[str, Kept], budgets: list[int], path: Path) -> None:
    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    for system, kept in results.items():
        label, colour, line = STYLES[system]
        axes.plot(budgets, shares(kept).mean(axis=0), line, color=colour, label=label)
    axes.set(xlabel="Budget, in words", ylabel="Answers kept, %", xticks=budgets, ylim=(None, 100))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(path, dpi=110)


def print_seconds(summarizer: ilpsum.Summarizer, rows: list[dict], words: int) -> None:
    """CPU time on one thread, from the passages to the text, with nothing cached. The first question only warms up."""
    torch.set_num_threads(1)

    def run(system: str, passages: list[dict], question: str) -> str:
        if system in ("words", "meaning"):
            return summarizer.summarize(passages=passages, words=words, focus=question, focus_by=system).text
        sentences, titled = titled_sentences(passages)
        return pack(sentences, (bm25 if system == "bm25" else cross_encoder)(question, titled), words)

    seconds = defaultdict(list)
    for row in rows:
        passages = [passage | {"text": passage["text"] + " "} for passage in row["passages"]]  # no cached parse fits
        for system in STYLES:
            started = time.process_time()
            run(system, passages, row["question"])
            seconds[system].append(time.process_time() - started)
    means = {system: np.mean(own[1:]) for system, own in seconds.items()}
    table = [[system, mean, mean / means["cross-encoder"]] for system, mean in means.items()]
    print(tabulate(table, ["System", "CPU seconds a question", "Of the cross-encoder's"], "github", floatfmt=".2f"))


if __name__ == "__main__":
    warnings.simplefilter("ignore", ilpsum.IlpsumWarning)
    parser = arguments(__doc__)
    parser.add_argument("--split", default="test")
    parser.add_argument("--questions", type=int, default=200, help="of each set")
    parser.add_argument("--words", type=int, nargs="+", default=[40, 80])
    parser.add_argument("--systems", nargs="+", choices=STYLES, default=list(STYLES))
    parser.add_argument("--plot", type=Path, metavar="FILE.png")
    parser.add_argument("--time", action="store_true", help="measure the time instead, at the last budget")
    parser.add_argument("--model", default="ilp")
    given = parser.parse_args()
    summarizer = ilpsum.load(given.model)
    sets = {name: questions(given.corpora, name, given.split, given.questions) for name in SETS}
    if given.time:
        print_seconds(summarizer, [row for rows in sets.values() for row in rows], given.words[-1])
    else:
        results = {system: answers_kept(summarizer, sets, system, given.words) for system in given.systems}
        print_table(results, given.words)
        if given.plot:
            plot(results, given.words, given.plot)
