from itertools import product

import numpy as np
import pytest

from ilpsum import ModelError
from ilpsum.analysis.coreference.resolver import coreference
from ilpsum.analysis.discourse.parser import best_projective_tree, load_discourse_parser
from ilpsum.analysis.parsers import spacy_parser
from ilpsum.analysis.pipeline import analyze
from tests.helpers import BODY


def test_antecedents_are_distributions_that_respect_agreement():
    document = analyze("Mary Hill met Peter Stone at the plant. She thanked him. It is raining.")
    found = coreference(document).antecedents
    best = {document.tokens[i].word: ranked[0][0] and document.tokens[ranked[0][0]].word for i, ranked in found.items()}
    assert best == {"She": "Hill", "him": "Stone", "It": None}
    assert all(sum(p for _, p in ranked) == pytest.approx(1, abs=0.05) for ranked in found.values())


def test_chains_join_names_and_pronouns():
    document = analyze(BODY)
    chains = [[document.tokens[i].word for i in chain] for chain in coreference(document).chains]
    assert ["Okafor", "She", "She", "Okafor"] in chains


def test_the_discourse_parser_finds_a_condition():
    document, parser = analyze("The state will pay if the budget passes."), load_discourse_parser()
    units = parser.attach(parser.segment(document.sentences[0]))
    assert [(document.tokens[u.start].word, u.parent, u.relation) for u in units] == [
        ("The", -1, "nucleus"),
        ("if", 0, "contingency"),
    ]


def test_the_projective_decoder_equals_enumeration():
    def is_projective_tree(parents):
        def above(i):
            path = [i]
            while parents[path[-1]] >= 0 and len(path) <= 4:
                path.append(parents[path[-1]])
            return path

        spans = [[j for j in range(4) if i in above(j)] for i in range(4)]
        return parents.count(-1) == 1 and all(
            len(above(i)) <= 4 and len(s) == s[-1] - s[0] + 1 for i, s in enumerate(spans)
        )

    trees = [list(parents) for parents in product(range(-1, 4), repeat=4) if is_projective_tree(parents)]
    for seed in range(30):
        scores = np.random.default_rng(seed).normal(size=(4, 4))
        assert best_projective_tree(scores) == max(
            trees, key=lambda t: sum(scores[i, i if p < 0 else p] for i, p in enumerate(t))
        )


def test_offline_the_error_names_the_fix(tmp_path, monkeypatch):
    async def offline(folder):
        raise OSError("no route")

    monkeypatch.setenv("ILPSUM_CACHE", str(tmp_path))
    monkeypatch.setattr(spacy_parser, "find_spec", lambda name: None)
    monkeypatch.setattr(spacy_parser, "_fetch", offline)
    with pytest.raises(ModelError, match="ilpsum download"):
        spacy_parser.download()
