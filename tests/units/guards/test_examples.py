from pathlib import Path

import pytest

from ilpsum.analysis.pipeline import analyze
from ilpsum.features.cut_risk import cut_risks, is_worth_its_risk
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.guards.table import GUARDS, is_safe, refusal
from ilpsum.units.rules import Rules


def read_examples():
    verdict = None
    for line in Path(__file__).with_name("examples.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("= "):
            verdict = line.removeprefix("= ")
        elif line and not line.startswith("#"):
            yield verdict, line


EXAMPLES = list(read_examples())


def marked_cut(example):
    """The document, and the cut in brackets, of the kind that the rules give it if they propose it."""
    start, end = example.index("["), example.index("]") - 1
    document = analyze([example.replace("[", "").replace("]", "")])
    inside = [token.index for token in document.tokens if start <= token.start < end]
    span = (inside[0], inside[-1] + 1)
    proposed = Rules(guards=False).cuts(document.sentences)[0]
    return document, next((cut for cut in proposed if (cut.start, cut.stop) == span), Cut(*span, "phrase"))


def verdict_on(example):
    document, cut = marked_cut(example)
    sentence = document.sentences[0]
    if not is_safe(sentence, cut):
        return refusal(sentence, cut)
    [[risk]] = cut_risks(document, [sentence], [[cut]])
    return "allowed" if is_worth_its_risk(sentence, cut, risk) else "learned"


@pytest.mark.parametrize(("verdict", "example"), EXAMPLES)
def test_each_example_gets_its_verdict(verdict, example):
    assert verdict_on(example) == verdict


def test_every_guard_has_an_example():
    assert {verdict for verdict, _ in EXAMPLES} == {*GUARDS, "learned", "allowed"}
