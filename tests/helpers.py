"""Texts and helpers that several test files use."""

import json
import sys
from pathlib import Path

from ilpsum.analysis.pipeline import analyze
from ilpsum.render.line import line_text, render

ROOT = Path(__file__).parent.parent
DATA = ROOT / "data"
TINY = DATA / "tiny.jsonl"
HARBOR = (DATA / "harbor.txt").read_text(encoding="utf-8")
BODY = HARBOR[HARBOR.index("The Port Ellery town") :]
ROWS = [json.loads(line) for line in TINY.read_text(encoding="utf-8").splitlines()]
PASSAGES = json.loads((DATA / "passages.jsonl").read_text(encoding="utf-8"))["passages"]
COMMAND = [sys.executable, "-m", "ilpsum"]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def read_rows(text):
    return [json.loads(line) for line in text.splitlines()]


def without(text, *phrases):
    """A sentence, printed without the given phrases."""
    document = analyze([text])
    spans = [(text.index(phrase), text.index(phrase) + len(phrase)) for phrase in phrases]
    kept = {t.index for t in document.tokens if not any(start <= t.start < end for start, end in spans)}
    return line_text(render(document, document.sentences[0], kept))


def cut_texts(text, cuts):
    document = analyze([text])
    return {document.spelling(cut.start, cut.stop) for cut in cuts(document.sentences)[0]}
