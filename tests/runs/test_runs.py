import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from ilpsum.analysis.parsers.store import Parses
from ilpsum.support import cache
from ilpsum.support.folders import SHIPPED
from ilpsum.support.writing import replacing
from tests.helpers import COMMAND, ROWS, TINY, write_rows

MANY = [
    row | {"id": f"{row['id']}-{n}", "document": f"{row['document']} It is day {n}."} for n in range(12) for row in ROWS
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return write_rows(tmp_path_factory.mktemp("corpus") / "many.jsonl", MANY)


@pytest.fixture(scope="module")
def arguments(corpus):
    return ["summarize", str(corpus), "--words", "20", "--format", "jsonl"]


@pytest.fixture(scope="module")
def expected(arguments):
    return subprocess.check_output([*COMMAND, *arguments, "--jobs", "1"], text=True)


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_rows(path):
    return path.exists() and path.stat().st_size > 20_000


def test_jobs_keep_the_order(cli, arguments, expected):
    assert cli(*arguments, "--jobs", 2).out == expected


@pytest.mark.parametrize("stop", ["interrupt", "kill", "full disk"])
def test_resume_loses_and_doubles_nothing(cli, tmp_path, arguments, expected, stop):
    (output := tmp_path / "out.jsonl").write_text("old")

    def limit():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if stop == "full disk":
            resource.setrlimit(resource.RLIMIT_FSIZE, (30_001, 30_001))

    command = [*COMMAND, *arguments, "-o", output, "--jobs", "2" if stop == "interrupt" else "1"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=limit, start_new_session=True
    ) as process:
        if stop != "full disk":
            wait_until(lambda: has_rows(tmp_path / "out.jsonl.partial"))
            os.killpg(process.pid, signal.SIGINT if stop == "interrupt" else signal.SIGKILL)
        message = process.stderr.read()
    assert process.returncode != 0 and output.read_text() == "old"
    assert stop == "kill" or ("--resume" in message and message.count("\n") == 1)
    assert cli(*arguments, "-o", output, "--resume", "--no-guards").status == 2
    assert cli(*arguments, "-o", output, "--resume", "--jobs", 1).status == 0
    assert output.read_text() == expected and list(tmp_path.iterdir()) == [output]


def test_head_ends_quietly(arguments):
    with subprocess.Popen(
        [*COMMAND, *arguments, "--jobs", "1"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_cache_is_shared_mended_and_cleared(cli):
    cli("cache", "--clear")
    both = [subprocess.Popen([*COMMAND, "prepare", TINY]) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0] and cache.usage("parses")[0] == len(ROWS)
    key = Parses(ROWS[0]["document"], "spacy").key
    entry = next((cache.directory() / "parses").rglob(key))
    entry.write_bytes(entry.read_bytes()[:-9])
    assert "1 parsed, 11 already" in cli("prepare", TINY).err
    assert f"{len(ROWS)} files" in cli("cache").out
    cli("cache", "--clear")
    assert cache.usage("parses") == (0, 0)


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    (model := tmp_path / "model").mkdir()
    (model / "old").touch()
    with pytest.raises(KeyboardInterrupt), replacing(model) as new:
        new.mkdir()
        raise KeyboardInterrupt
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "old"]


@pytest.fixture
def start():
    """Starts processes that end with the test."""
    with ExitStack() as stack:

        def run(*command, **options):
            process = stack.enter_context(subprocess.Popen(list(map(str, command)), **options))
            stack.callback(process.kill)
            return process

        yield run


def start_cluster(start, folder, size):
    """The scheduler's address and process, and the workers' processes, all on this machine's loopback."""
    from distributed import Client

    dask, file = [sys.executable, "-m", "dask"], folder / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
    scheduler = start(*dask, "scheduler", "--port", 0, *local)
    wait_until(file.exists)
    workers = [
        start(*dask, "worker", "--no-nanny", "--nthreads", 1, "--local-directory", folder / f"worker-{n}", *local)
        for n in range(size)
    ]
    with Client(scheduler_file=str(file)) as client:
        client.wait_for_workers(size, timeout=120)
        return client.scheduler.address, scheduler, workers


def test_a_lost_scheduler_is_one_line_and_the_run_resumes(cli, start, tmp_path, arguments, expected):
    address, scheduler, _ = start_cluster(start, tmp_path, 1)
    output = tmp_path / "out.jsonl"
    run = start(*COMMAND, *arguments, "--cluster", address, "-o", output, stderr=subprocess.PIPE, text=True)
    wait_until(lambda: has_rows(tmp_path / "out.jsonl.partial") or run.poll() is not None)
    scheduler.kill()
    (message,) = run.communicate(timeout=180)[1].splitlines()
    assert run.returncode == 1 and f"{address} was lost" in message and "--resume" in message
    assert cli(*arguments, "-o", output, "--resume", "--jobs", 1).status == 0 and output.read_text() == expected


def test_a_cluster_gives_the_local_output_even_when_a_worker_dies(cli, start, tmp_path, arguments, expected):
    # The model is given by a relative path, which workers cannot follow.
    shutil.copytree(SHIPPED / "ilp", tmp_path / "client" / "model")
    address, _, workers = start_cluster(start, tmp_path, 2)
    output = tmp_path / "out.jsonl"
    run = start(*COMMAND, *arguments, "--model", "model", "--cluster", address, "-o", output, cwd=tmp_path / "client")
    wait_until(lambda: has_rows(tmp_path / "out.jsonl.partial") or run.poll() is not None)
    workers[0].kill()
    assert run.wait(180) == 0 and output.read_text() == expected

    cli("cache", "--clear")
    assert "12 parsed" in cli("prepare", TINY, "--cluster", address).err
    tables = [
        cli("compare", TINY, "--system", "ilp", "--words", 20, "--results", tmp_path / str(n), *where)
        .out.split("\n")[2]
        .split()[:-1]
        for n, where in enumerate([["--cluster", address], []])
    ]
    assert tables[0] == tables[1]
