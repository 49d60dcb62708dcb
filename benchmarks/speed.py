"""Whole commands on raw text, from process start to last row, each beside its peer. No parse comes from a cache.

Every comparison is given by the clock and by CPU time. On a busy machine, trust only the second, and only for one core.
The parts `jobs` and `cups` need two idle cores. The others use one, so that two can run at once under `taskset`.
Bytecode and compiled solvers are kept in runs/speed; `--only prepare` makes them, and times nothing.
"""

import io
import os
import signal
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from argparse import Namespace
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import fmean, median, stdev
from unittest.mock import patch

import psutil
from common import arguments, records, write_jsonl
from filelock import FileLock

import ilpsum
from ilpsum.analysis.parsers import spacy_parser
from ilpsum.support import cache
from ilpsum.support.workers import cores

CHECKOUT = Path(__file__).resolve().parent.parent
KEPT = CHECKOUT / "runs" / "speed"
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
COMPILE = "from ilpsum.decode.search.compiled import load_or_compile; load_or_compile()"
LONG = 10_000  # words
LONG_BUDGET = 200
PATIENCE = 2  # LexRank would take many minutes, so it is stopped at this many times our time
SHORT = 80  # words of each text for `memory`
SHORT_BUDGET = 30
CUPS = "--mode", "cups", "--words", 50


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
        self.environment |= self.empty_caches() | {"PYTHONPATH": str(CHECKOUT)}
        self.environment |= {"PYTHONPYCACHEPREFIX": str(KEPT / "bytecode"), "NUMBA_CACHE_DIR": str(KEPT / "numba")}
        self.warm_up("-m", "ilpsum", "summarize", self.story, "--model", given.model)

    def empty_caches(self):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        (folder / "downloads").symlink_to(cache.directory() / "downloads")
        return {"ILPSUM_CACHE": str(folder), "NUMBA_CACHE_DIR": str(folder / "numba")}

    def start(self, *command, output=subprocess.DEVNULL, one_core=True, **settings):
        environment = self.environment | (ONE_THREAD if one_core else {}) | settings
        return subprocess.Popen([sys.executable, *map(str, command)], stdout=output, env=environment, cwd=self.folder)

    def run(self, *command, limit=None, **settings):
        """A command that is still running after `limit` seconds is stopped."""
        started = time.perf_counter()
        process = self.start(*command, **settings)
        timer = threading.Timer(limit, os.kill, (process.pid, signal.SIGTERM))
        if limit:
            timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode and not (limit and process.returncode == -signal.SIGTERM):
            raise subprocess.CalledProcessError(process.returncode, process.args)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Timing(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak / 1e6)

    def summarize(self, path, *options, **settings):
        return self.run("-m", "ilpsum", "summarize", path, "--model", self.given.model, *options, **settings)

    def peer(self, *command, **settings):
        return self.run(CHECKOUT / "benchmarks" / "peer_commands.py", *command, **settings)

    def warm_up(self, *command, **settings):
        """Write the bytecode, as pip does when it installs, and compile what the command compiles."""
        with FileLock(KEPT / "lock"):
            self.run(*command, **settings)

    def compile_search(self):
        """As on a machine that has summarized a corpus before."""
        self.warm_up("-c", COMPILE)

    def release(self, *options):
        """The settings under which a command runs the earlier release, which has been run once with these options."""
        folder = KEPT / self.given.release
        settings, warm = {"PYTHONPATH": str(folder)}, folder / " ".join(map(str, ["warm", *options]))
        if not warm.exists():
            archive = subprocess.check_output(["git", "archive", self.given.release, "ilpsum"], cwd=CHECKOUT)
            with FileLock(KEPT / "lock"), tarfile.open(fileobj=io.BytesIO(archive)) as files:
                if not folder.exists():
                    files.extractall(folder, filter="data")
            self.warm_up("-m", "ilpsum", "summarize", self.story, *options, **settings)
            warm.touch()
        return settings

    def corpus(self, name, rows):
        return write_jsonl(self.folder / f"{name}.jsonl", rows)

    @cached_property
    def news(self):
        return self.corpus("news", self.stories[: self.given.stories])

    @cached_property
    def one_job(self):
        self.compile_search()
        return self.summarize(self.news, "--jobs", 1)


def prepare(bench):
    """All that the other parts would otherwise compile first."""
    bench.compile_search()
    bench.warm_up("-m", "ilpsum", "summarize", bench.story, *CUPS)
    bench.release()
    bench.release(*CUPS)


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
    """News against spaCy parsing all of it."""
    ours, peer = bench.one_job, bench.peer("parse", bench.news, bench.pipeline)
    print(
        f"{len(bench.stories[: bench.given.stories])} stories: {ours} against spaCy's {peer}; ratio {ours.over(peer)}"
    )


def jobs(bench):
    """The same news with two jobs against one."""
    one, two = bench.one_job, bench.summarize(bench.news, "--jobs", 2)
    print(f"--jobs 2: {two} against one job's {one}; {one.seconds / two.seconds:.2f} times as fast")


def long(bench):
    """Articles, meetings and judgments in turn, against spaCy parsing all of them and against LexRank."""
    bench.compile_search()
    genres = [records(bench.given.corpora, f"{name}/test") for name in ("wikipedia", "qmsum", "inabs")]
    long_ones = [[row for row in rows if len(row["document"].split()) >= LONG] for rows in genres]
    in_turn = sorted((pair for rows in long_ones for pair in enumerate(rows)), key=lambda pair: pair[0])
    documents = [row for _, row in in_turn[: bench.given.documents]]
    path = bench.corpus("long", documents)
    ours = bench.summarize(path, "--words", LONG_BUDGET, "--jobs", 1)
    words = fmean(len(row["document"].split()) for row in documents)
    print(f"{len(documents)} documents of {words:,.0f} words on average: {ours}")
    peer = bench.peer("parse", path, bench.pipeline)
    print(f"  against spaCy's {peer}; ratio {ours.over(peer)}")
    with (bench.folder / "lexrank.jsonl").open("w+") as output:
        peer = bench.peer("lexrank", path, output=output, limit=PATIENCE * ours.seconds)
        output.seek(0)
        print(f"  LexRank finished {len(output.readlines())} of them in {peer}")


def book(bench):
    """One very long text, against the earlier release."""
    text = "\n\n".join(story["document"] for story in bench.stories)[: bench.given.characters]
    path = bench.folder / "book.txt"
    path.write_text(text, encoding="utf-8")
    ours = bench.summarize(path, "--words", LONG_BUDGET)
    print(f"{len(text):,} characters: {ours}")
    earlier = bench.run("-m", "ilpsum", "summarize", path, "--words", LONG_BUDGET, **bench.release())
    print(f"  against the release's {earlier}; times as fast {earlier.over(ours)}")


def cups(bench):
    """CUPS at 50 words on every core, against the earlier release."""
    bench.compile_search()
    stories = bench.stories[: bench.given.cups_stories]
    path, timings = bench.corpus("cups", stories), []
    bench.warm_up("-m", "ilpsum", "summarize", bench.story, *CUPS)
    for name, settings in (("CUPS", {}), ("the release", bench.release(*CUPS))):
        timings.append(bench.run("-m", "ilpsum", "summarize", path, *CUPS, one_core=False, **settings))
        print(f"{name}, {len(stories)} stories: {timings[-1]}; {len(stories) / timings[-1].seconds:.1f} a second")
    print(f"  times as fast {timings[1].over(timings[0])}")


def memory(bench):
    """The memory of one process in each tenth of many different texts, which are the openings of stories."""
    bench.compile_search()
    stories = records(bench.given.corpora, "cnn/train-05")[: bench.given.texts]
    path = bench.corpus("openings", [{"document": " ".join(row["document"].split(" ")[:SHORT])} for row in stories])
    options = "--model", bench.given.model, "--words", SHORT_BUDGET, "--jobs", 1, "--format", "jsonl"
    sizes, done = [], 0
    with bench.start("-m", "ilpsum", "summarize", path, *options, output=subprocess.PIPE) as process:
        for done, _ in enumerate(process.stdout):
            if done % (len(stories) // 10) == len(stories) // 20:
                sizes.append(f"{done}: {psutil.Process(process.pid).memory_info().rss / 1e6:.0f}")
    if done + 1 < len(stories):  # a text whose sentences are all too long fails, but still has its row
        raise subprocess.CalledProcessError(process.returncode, process.args)
    print(f"megabytes after so many texts: {', '.join(sizes)}")


def cost(bench):
    """ROUGE-1 with the shortlist, and with every sentence parsed and offered to the ILP."""
    from ilpsum.evaluation.rouge import Rouge  # only now, since a child's peak memory is at least its parent's size

    model, rouge = ilpsum.load(bench.given.model), Rouge()
    stories = records(bench.given.corpora, "cnn/validation")[: bench.given.cost_stories]

    def rouge_1():
        return [rouge.score(model.summarize(row["document"]).text, [row["summary"]])[0, 2] for row in stories]

    shortlisted = rouge_1()
    with patch("ilpsum.scoring.linear.LinearScorer.room", return_value=float("inf")):
        whole = rouge_1()
    costs = [without - with_it for with_it, without in zip(shortlisted, whole, strict=True)]
    print(f"ROUGE-1 of {len(stories)} stories: {fmean(shortlisted):.2f}, and {fmean(whole):.2f} without the shortlist")
    print(f"  cost {fmean(costs):.2f}, with a standard error of {stdev(costs) / len(costs) ** 0.5:.2f}")


if __name__ == "__main__":
    parts = prepare, start, corpus, jobs, long, book, cups, memory, cost
    measures = {function.__name__: function for function in parts}
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(measures), default=list(measures))
    parser.add_argument("--model", default="ilp", help="or the absolute path of an ILP model")
    parser.add_argument("--release", default="7a3d540", help="the commit that book and cups compare with")
    parser.add_argument("--repeats", type=int, default=5, help="for start, which gives medians")
    parser.add_argument("--stories", type=int, default=1_000, help="for corpus and jobs")
    parser.add_argument("--documents", type=int, default=30, help="for long")
    parser.add_argument("--characters", type=int, default=1_500_000, help="for book")
    parser.add_argument("--cups-stories", type=int, default=300)
    parser.add_argument("--texts", type=int, default=5_000, help="for memory")
    parser.add_argument("--cost-stories", type=int, default=500)
    given = parser.parse_args()
    if cores() < 2 and {"jobs", "cups"} & set(given.only):
        parser.error("jobs and cups need two cores; leave them out with --only")
    KEPT.mkdir(parents=True, exist_ok=True)
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(given, Path(folder))
        for name, measure in measures.items():  # in this order, since `cost` leaves this process large
            if name in given.only:
                measure(bench)
