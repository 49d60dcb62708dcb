from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from ilpsum.support import workers


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    sizes = []
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(workers, "cores", lambda: 128)
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda size, *_: sizes.append(size) or ThreadPoolExecutor(1))
    for jobs in (None, 100, 8):
        assert list(workers.ordered_map(abs, range(-30, 0), jobs)) == list(range(30, 0, -1))
    assert sizes == [61, 61, 8]
