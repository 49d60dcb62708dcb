"""Seeded documents and options, and the promises that each of their summaries must keep.

`benchmarks/fuzz.py` runs the same cases by the hundred thousand.
"""

import random

import ilpsum

_SUBJECTS = ["The council", "Mayor Ann Lee", "She", "He", "They", "It", "Dr. O'Neil", "A 9-year-old boy", "Two firms"]
_VERBS = ["approved", "did not sell", "allegedly took", "will inspect", "has quickly rebuilt"]
_OBJECTS = [
    "a huge old bridge",
    "her plan",
    "$4.5 million",
    "an unusual X-ray",
    "the café 🙂",
    '"Blue Sky"',
    "https://example.org/a?b=1",
]
_EXTRAS = [
    "",
    "",
    "",
    " on Monday",
    " in Paris",
    " (a record)",
    ", which failed",
    " -- at last",
    "—again",
    " if it rains",
    ", police said",
]
_FRAMES = [
    "{}.",
    "{}.",
    "{}.",
    "But {}.",
    "In 2019, {}!",
    '"{}," Lee said.',
    "“{}.",
    "({}.)",
    "{}",
    "{}?",
    "- {};",
    "{} ...",
]
_JUNK = ["...", '"', ")", "<b>", "=1+1", "\u00a0", "§ 12", "Ω", "a", "--", "'", "(CNN)", "\t", "1.", ","]
_GAPS = [" ", " ", " ", "\n", "\n\n", "\r\n", "  "]


def case(seed):
    rng = random.Random(seed)

    def sentence():
        if rng.random() < 0.08:
            return "".join(rng.choice(_JUNK) + rng.choice(["", " "]) for _ in range(rng.randint(1, 4)))
        clause = f"{rng.choice(_SUBJECTS)} {rng.choice(_VERBS)} {rng.choice(_OBJECTS)}{rng.choice(_EXTRAS)}"
        return rng.choice(_FRAMES).format(clause)

    sentences = [sentence() for _ in range(rng.choice([1, 2, 2, 3, 3, 4, 7]))]
    sentences += rng.sample(sentences, rng.random() < 0.2)
    text = "".join(part + rng.choice(_GAPS) for part in sentences)
    options = rng.choice(
        [{"words": rng.randint(1, 30)}] * 2 + [{"chars": rng.randint(1, 160)}, {"ratio": rng.uniform(0.05, 1)}]
    )
    options |= {
        name: False for name in ("compression", "anaphora", "rewrites", "guards", "coherence") if rng.random() < 0.15
    }
    words = [word for word in text.split() if word.isalpha()] or ["nothing"]
    extras = {
        "sentences": rng.randint(1, 3),
        "focus": rng.choice(words),
        "keep": rng.choice(words),
        "drop": rng.choice(words),
    }
    options |= {name: value for name, value in extras.items() if rng.random() < 0.07}
    return (sentences if rng.random() < 0.15 else text), options


def check(summarizer, text, options):
    """Assert the promises, and return what happened: "summary", "too small" or "refused"."""
    try:
        summary = summarizer.summarize(text, **options)
    except ilpsum.BudgetError as error:
        unit = "chars" if "chars" in options else "words"
        others = {name: value for name, value in options.items() if name != "ratio"}
        assert summarizer.summarize(text, **others | {unit: error.minimum_budget}).length <= error.minimum_budget
        assert error.minimum_budget > options.get(unit, 0)
        return "too small"
    except ilpsum.InputError:
        assert "keep" in options or "drop" in options or "sentences" in options or not "".join(text).strip()
        return "refused"
    source = summary.source_text
    budget = options.get("chars") or options.get("words") or int(options["ratio"] * len(source.split()) + 1e-9)
    assert 0 < summary.length == (len(summary.text) if "chars" in options else len(summary.text.split())) <= budget
    assert len(summary.text.split("\n")) <= options.get("sentences", 99)
    assert "".join(summary.text.split()) == "".join("".join(span.text for span in summary.spans).split())
    assert all(a.end <= b.start for a, b in zip(summary.spans, summary.spans[1:], strict=False))
    for span in summary.spans:
        original = source[span.start : span.end]
        if span.kind == "copied":
            assert span.text.split() == original.split()
        elif span.kind == "repaired":
            assert span.text.lower() in (original.lower(), "a", "an") or not any(map(str.isalnum, span.text))
        else:
            assert options.get("rewrites", True)
    return "summary"
