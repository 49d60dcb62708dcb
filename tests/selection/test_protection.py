import random
import re

import pytest

import ilpsum
from tests.helpers import BODY, HARBOR

DOSE = "The patients took the drug (500 mg, twice a day) for a week, and most of them recovered."


def test_a_match_is_not_cut():
    def dislikes_the_dose(sentences):
        return [[-1 if 5 <= place < 10 else 1 for place in range(len(sentences[0].words))]]

    options = {"words": 40, "fill": 0, "guards": False, "scorer": dislikes_the_dose}
    assert "500 mg" not in ilpsum.summarize(DOSE, **options).text
    for protect in (r"\d+ mg", [r"nothing", r"\d+ mg"], re.compile(r"\d+ MG", re.IGNORECASE)):
        assert "500 mg" in ilpsum.summarize(DOSE, protect=protect, **options).text


def test_compressing_protects_too(cli, tmp_path):
    path = tmp_path / "dose.txt"
    path.write_text(DOSE)
    eager = ["--plausibility", 0, "--salience", 0, "--no-guards"]
    assert "500 mg" not in cli("compress", path, *eager).out
    assert "500 mg" in cli("compress", path, *eager, "--protect", r"\d+ mg").out


@pytest.mark.parametrize("seed", range(5))
def test_no_protected_word_is_cut_or_rewritten(seed):
    chance = random.Random(seed)
    pattern = "|".join(rf"\b{word}\b" for word in ["[Ss]he", *chance.sample(re.findall(r"[a-z]{4,}", BODY), 25)])
    summary = ilpsum.summarize(HARBOR, words=chance.randint(30, 90), protect=pattern, guards=False)
    assert not [piece for piece in summary.pieces if not piece.kept and re.search(pattern, piece.text)]
    assert not [s for s in summary.spans if s.kind == "rewritten" and re.search(pattern, HARBOR[s.start : s.end])]


@pytest.mark.parametrize("protect", ["(", 7, [b"mg"], [None]])
def test_a_bad_pattern_is_refused(protect):
    with pytest.raises(ilpsum.UsageError, match="regular expressions"):
        ilpsum.summarize(DOSE, protect=protect)
