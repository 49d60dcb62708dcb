"""Whole commands on raw text, from process start to last row, each beside its peer. No parse comes from a cache.

Every comparison is given by the clock and by CPU time. On a busy machine, trust only the second, and only for one core.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from argparse import Namespace
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median
from unittest.mock import patch

import psutil
from common import arguments, records, write_jsonl

import ilpsum
from ilpsum.analysis.parsers import spacy_parser
from ilpsum.support import cache

CHECKOUT = Path(__file__).resolve().parent.parent
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
COMPILE = "from ilpsum.decode.search.compiled import load_or_compile; load_or_compile()"
LONG = 10_000  # words
LONG_BUDGET = 200


@dataclass
class Timing:
    seconds: float
    cpu: float  # of the process and its workers
    megabytes: float  # the peak of its largest process

    def __str__(self):
        return f"{self.seconds:.1f} s ({self.cpu:.1f} CPU s, {self.megabytes:.0f} MB)"

    def over(self, other):
        return f"{self.seconds / other.seconds:.2f} ({self.cpu / other.cpu:.2f} by CPU time)"


def middle(timings):
    return Timing(*(median(getattr(timing, name) for timing in timings) for name in ("seconds", "cpu", "megabytes")))


class Bench:
    """A scratch folder, and commands that keep their caches in it."""

    def __init__(self, given: Namespace, folder: Path):
        self.given, self.folder = given, folder
        self.pipeline = spacy_parser.download()
        self.stories = records(given.corpora, "cnn/test")
        self.story = folder / "story.txt"
        by_length = sorted((story["document"] for story in self.stories), key=len)
        self.story.write_text(by_length[len(by_length) // 2], encoding="utf-8")
        self.environment = {name: value for name, value in os.environ.items() if name not in ONE_THREAD}
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.environment.setdefault("PYTHONPYCACHEPREFIX", str(folder / "bytecode"))
        self.environment |= self.empty_caches() | {"PYTHONPATH": str(CHECKOUT)}
        if "NUMBA_CACHE_DIR" in os.environ:  # so that several runs can share the compiled solvers
            self.environment["NUMBA_CACHE_DIR"] = os.environ["NUMBA_CACHE_DIR"]
        self.summarize(self.story)  # writes the bytecode, as pip does when it installs

    def empty_caches(self):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        (folder / "downloads").symlink_to(cache.directory() / "downloads")
        return {"ILPSUM_CACHE": str(folder), "NUMBA_CACHE_DIR": str(folder / "numba")}

    def start(self, *command, output=subprocess.DEVNULL, one_core=True, **settings):
        environment = self.environment | (ONE_THREAD if one_core else {}) | settings
        return subprocess.Popen([sys.executable, *map(str, command)], stdout=output, env=environment, cwd=self.folder)

    def run(self, *command, **settings):
        started = time.perf_counter()
        process = self.start(*command, **settings)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Timing(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak / 1e6)

    def summarize(self, path, *options, **settings):
        return self.run("-m", "ilpsum", "summarize", path, "--model", self.given.model, *options, **settings)

    def peer(self, *command):
        return self.run(CHECKOUT / "benchmarks" / "peer_commands.py", *command)

    def release(self):
        """The settings under which a command runs the earlier release."""
        folder = self.folder / "release"
        if not folder.exists():
            archive = subprocess.check_output(["git", "archive", self.given.release, "ilpsum"], cwd=CHECKOUT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(folder, filter="data")
        return {"PYTHONPATH": str(folder)}

    def compile_search(self):
        """As on a machine that has summarized a corpus before."""
        self.run("-c", COMPILE)

    def corpus(self, rows):
        return write_jsonl(self.folder / "corpus.jsonl", rows)


def start(bench):
    """One story of median length from a cold process, and the first run after installing."""
    bench.peer("story", bench.story, bench.pipeline)
    peer, first, later = [], [], []
    for _ in range(bench.given.repeats):
        caches = bench.empty_caches()
        peer.append(bench.peer("story", bench.story, bench.pipeline))
        first.append(bench.summarize(bench.story, **caches))
        later.append(bench.summarize(bench.story, **caches))
    peer, first, later = map(middle, (peer, first, later))
    print(f"one story: {later} against spaCy's {peer}; ratio {later.over(peer)}")
    print(f"the first run: {first} against a later {later}; ratio {first.over(later)}")


def corpus(bench):
    """News against spaCy parsing all of it, and two jobs against one."""
    bench.compile_search()
    stories = bench.stories[: bench.given.stories]
    path = bench.corpus(stories)
    peer, one = bench.peer("parse", path, bench.pipeline), bench.summarize(path, "--jobs", 1)
    print(f"{len(stories)} stories: {one} against spaCy's {peer}; ratio {one.over(peer)}")
    two = bench.summarize(path, "--jobs", 2)
    print(f"--jobs 2: {two}; {one.seconds / two.seconds:.2f} times as fast, for {two.cpu / one.cpu:.2f} times the CPU")


def long(bench):
    """Articles, meetings and judgments in turn, against spaCy parsing all of them and against LexRank."""
    bench.compile_search()
    genres = [records(bench.given.corpora, f"{name}/test") for name in ("wikipedia", "qmsum", "inabs")]
    long_ones = [[row for row in rows if len(row["document"].split()) >= LONG] for rows in genres]
    in_turn = sorted((pair for rows in long_ones for pair in enumerate(rows)), key=lambda pair: pair[0])
    documents = [row for _, row in in_turn[: bench.given.documents]]
    path = bench.corpus(documents)
    ours = bench.summarize(path, "--words", LONG_BUDGET, "--jobs", 1)
    words = fmean(len(row["document"].split()) for row in documents)
    print(f"{len(documents)} documents of {words:,.0f} words on average: {ours}")
    for name, command in (("spaCy", ("parse", path, bench.pipeline)), ("LexRank", ("lexrank", path))):
        peer = bench.peer(*command)
        print(f"  against {name}'s {peer}; ratio {ours.over(peer)}")


def book(bench):
    """One very long text, against the earlier release."""
    text = "\n\n".join(story["document"] for story in bench.stories)[: bench.given.characters]
    path = bench.folder / "book.txt"
    path.write_text(text, encoding="utf-8")
    ours = bench.summarize(path, "--words", LONG_BUDGET)
    bench.run("-m", "ilpsum", "summarize", bench.story, **bench.release())  # it compiles its solver
    earlier = bench.run("-m", "ilpsum", "summarize", path, "--words", LONG_BUDGET, **bench.release())
    print(f"{len(text):,} characters: {ours} against the release's {earlier}; times as fast {earlier.over(ours)}")


def cups(bench):
    """CUPS at 50 words on every core, against the earlier release."""
    bench.compile_search()
    stories = bench.stories[: bench.given.cups_stories]
    path, timings = bench.corpus(stories), []
    for name, settings in (("CUPS", {}), ("the release", bench.release())):
        command = "-m", "ilpsum", "summarize", "--mode", "cups", "--words", 50
        bench.run(*command, bench.story, **settings)  # writes bytecode, and the release compiles its solver
        timings.append(bench.run(*command, path, one_core=False, **settings))
        print(f"{name}, {len(stories)} stories: {timings[-1]}; {len(stories) / timings[-1].seconds:.1f} a second")
    print(f"  times as fast {timings[1].over(timings[0])}")


def memory(bench):
    """The memory of one process after each tenth of many different texts."""
    bench.compile_search()
    stories = records(bench.given.corpora, "cnn/train-05")[: bench.given.texts]
    options = "--model", bench.given.model, "--jobs", 1, "--format", "jsonl"
    sizes = []
    with bench.start("-m", "ilpsum", "summarize", bench.corpus(stories), *options, output=subprocess.PIPE) as process:
        for done, _ in enumerate(process.stdout):
            if done % (len(stories) // 10) == len(stories) // 20:
                sizes.append(f"{done}: {psutil.Process(process.pid).memory_info().rss / 1e6:.0f}")
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    print(f"megabytes after so many texts: {', '.join(sizes)}")


def cost(bench):
    """ROUGE-1 with the shortlist, and with every sentence parsed and offered to the ILP."""
    from ilpsum.evaluation.rouge import Rouge  # only now, since a child's peak memory is at least its parent's size

    model, rouge = ilpsum.load(bench.given.model), Rouge()
    stories = records(bench.given.corpora, "cnn/validation")[: bench.given.cost_stories]

    def rouge_1():
        return fmean(rouge.score(model.summarize(row["document"]).text, [row["summary"]])[0, 2] for row in stories)

    shortlisted = rouge_1()
    with patch("ilpsum.scoring.linear.LinearScorer.room", return_value=float("inf")):
        print(f"ROUGE-1 of {len(stories)} stories: {shortlisted:.2f}, and {rouge_1():.2f} without the shortlist")


if __name__ == "__main__":
    measures = {function.__name__: function for function in (start, corpus, long, book, cups, memory, cost)}
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(measures), default=list(measures))
    parser.add_argument("--model", default="ilp", help="or the absolute path of an ILP model")
    parser.add_argument("--release", default="7a3d540", help="the commit that book and cups compare with")
    parser.add_argument("--repeats", type=int, default=5, help="for start, which gives medians")
    parser.add_argument("--stories", type=int, default=1_000, help="for corpus")
    parser.add_argument("--documents", type=int, default=30, help="for long")
    parser.add_argument("--characters", type=int, default=1_500_000, help="for book")
    parser.add_argument("--cups-stories", type=int, default=300)
    parser.add_argument("--texts", type=int, default=5_000, help="for memory")
    parser.add_argument("--cost-stories", type=int, default=500)
    given = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(given, Path(folder))
        for name, measure in measures.items():  # in this order, since `cost` leaves this process large
            if name in given.only:
                measure(bench)
