"""What `--system NAME[:key=value,...]` means, and running such a system on one row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ilpsum.analysis.outline import Outline
from ilpsum.errors import UsageError
from ilpsum.evaluation import baselines
from ilpsum.inputs.row import Row
from ilpsum.options import BUDGETS, DEFAULT_WORDS, Options
from ilpsum.runs.models import ModelRef
from ilpsum.runs.tasks import reference_budget
from ilpsum.scoring.scorer import Scorer
from ilpsum.selection.budget import Budget
from ilpsum.selection.result import build_summary
from ilpsum.selection.select import select
from ilpsum.support.folders import METADATA, MODES
from ilpsum.support.hashing import digest, fingerprint
from ilpsum.support.version import __version__
from ilpsum.units.rules import Rules

_RULES = ("compression", "anaphora", "rewrites", "guards")
_BUILT_IN: dict[str, tuple[str, ...]] = {  # and the keys that each takes
    "first-sentences": (),
    "first-words": (),
    "lead": ("k",),
    "lexrank": ("k",),
    "bigram": ("compression",),
    "knapsack": ("guards",),
    "oracle-extractive": _RULES[1:],
    "oracle-compressive": _RULES[1:],
}
_ORACLE_WORD_COST = 0.3  # about half an oracle's F1, in a gain that counts bigrams too


@dataclass(frozen=True, slots=True)
class Preset:
    systems: tuple[str, ...] = ()
    words: int | str = DEFAULT_WORDS
    rouge: str = "cups"
    nyt50: bool = False


PRESETS = {
    None: Preset(),
    "cups": Preset(("lead:k=3", "cups:compression=false,label=extraction", "cups")),
    "durrett": Preset(
        (
            *("first-sentences", "first-words", "bigram", "knapsack"),
            "ilp:compression=false,anaphora=false,label=sentence extraction",
            "ilp:anaphora=false,label=with compression",
            "ilp:label=full",
        ),
        words="reference",
        rouge="durrett",
        nyt50=True,
    ),
}


@dataclass(frozen=True, slots=True)
class Shared:
    words: int | str
    parser: str = "spacy"
    device: str = "auto"


@dataclass(frozen=True, slots=True)
class System:
    label: str
    name: str
    settings: dict[str, Any]
    words: int | str | None  # None for a system that takes no budget
    parser: str
    model: ModelRef | None = None
    swept: tuple[str, str, float] | None = field(default=None)  # the plain label, and the key and value of a sweep

    @property
    def is_file(self) -> bool:
        return self.model is None and self.name not in _BUILT_IN

    @property
    def key(self) -> str:
        """Everything but the corpus that this system's output depends on."""
        version = self.model.version if self.model else fingerprint(Path(self.name)) if self.is_file else self.name
        return digest(__version__, version, self.settings, self.words, self.parser)

    def options(self, row: Row) -> Options:
        options = Options.of(
            {key: value for key, value in self.settings.items() if key != "k"} | {"parser": self.parser}
        )
        return reference_budget(row, options) if isinstance(self.words, str) else replace(options, words=self.words)

    def summarize(self, outline: Outline, row: Row) -> tuple[str, float]:
        """The summary, and the share of its sentences' words that were cut."""
        options, count = self.options(row), self.settings.get("k")
        words = options.words or 0
        if self.model:
            summary = self.model.load().summarize_document(outline, options)
        elif self.name == "lead":
            return baselines.lead(outline, count or 3), 0.0
        elif self.name == "lexrank":
            return baselines.lexrank(outline, words, count), 0.0
        elif self.name == "first-words":
            return baselines.first_words(outline, words), 0.0
        elif self.name == "first-sentences":
            return baselines.first_sentences(outline, words), 0.0
        else:
            selection = select(*self._scorer(outline, row, options), Budget(words), options)
            summary = build_summary(outline, selection, Budget(words))
        return summary.text, summary.compression_rate

    def _scorer(self, outline: Outline, row: Row, options: Options) -> tuple[Scorer, Rules]:
        if self.name.startswith("oracle"):
            rules = Rules(syntax=self.name == "oracle-compressive").under(options)
            word_cost = 0.0 if self.words == "reference" else _ORACLE_WORD_COST
            return baselines.Oracle(outline, row.references, word_cost), rules
        if self.name == "bigram":
            rules = Rules(syntax=self.settings.get("compression", False), anaphora=False)
            return baselines.BigramCoverage(outline), rules
        return baselines.TreeKnapsack(outline), Rules(discourse=True, anaphora=False).under(options)


def _value(text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    return int(text) if re.fullmatch(r"\d+", text) else float(text) if re.fullmatch(r"\d*\.\d+", text) else text


def parse_system(spec: str, shared: Shared, extra: dict[str, Any] | None = None) -> System:
    found = None if Path(spec).exists() else re.fullmatch(r"(.+?):([\w-]+=.*)", spec)
    name, pairs = (found[1], re.split(r",(?=[\w-]+=)", found[2])) if found else (spec, [])
    given = {key.replace("-", "_"): value for key, _, value in (pair.partition("=") for pair in pairs)}
    label = given.pop("label", spec)
    settings = {key: value if key in ("focus", "keep", "drop") else _value(value) for key, value in given.items()}
    settings |= extra or {}
    if lead := re.fullmatch(r"lead-(\d+)", name):
        name, settings = "lead", {"k": int(lead[1])} | settings
    if own := sorted(settings.keys() & {*BUDGETS, "parser"}):
        raise UsageError(
            f"all systems share one {'parser' if own[0] == 'parser' else 'budget'}; take {own[0]} out of '{spec}'"
        )
    if name in MODES or (name not in _BUILT_IN and (Path(name) / METADATA).exists()):
        model = ModelRef.of(name, shared.device if name != "ilp" else "auto", remember=True)
        budgeted = model.load().mode == "ilp" or settings.get("decode") == "ilp"
        model.load().check_options(settings)
        return System(label, name, settings, shared.words if budgeted else None, shared.parser, model)
    if name not in _BUILT_IN and not Path(name).exists():
        raise UsageError(
            f"'{name}' is no file, folder or built-in system; choose from {', '.join([*_BUILT_IN, *MODES])}"
        )
    keys = _BUILT_IN.get(name, ())
    if unknown := sorted(settings.keys() - set(keys)):
        raise UsageError(f"the system '{name}' has no option '{unknown[0]}'; it takes {', '.join([*keys, 'label'])}")
    Options.of({"sentences" if key == "k" else key: value for key, value in settings.items()})
    budgeted = name in _BUILT_IN and name != "lead" and "k" not in settings
    return System(label, name, settings, shared.words if budgeted else None, shared.parser)


def plan(specs: Sequence[str], shared: Shared, sweep: str | None = None) -> list[System]:
    """The systems to run. A sweep repeats each one that it applies to, and leaves the others as they are."""
    systems = [parse_system(spec, shared) for spec in specs]
    if not sweep:
        return systems
    key, _, listed = sweep.replace("-", "_").partition("=")
    values = list(map(_value, listed.split(",")))
    if key not in ("words", "sentences", "plausibility", "salience") or not all(
        type(v) in (int, float) for v in values
    ):
        raise UsageError("a sweep is words, sentences, plausibility or salience with numbers, as in words=25,50,100")
    for value in values:
        Options.of({key: value})
    planned = []
    for spec, system in zip(specs, systems, strict=True):
        neural = system.model is not None and system.model.load().mode == "cups"
        thresholded = neural and not system.words
        applies = {"words": system.words, "sentences": system.model, "plausibility": neural, "salience": thresholded}
        if not applies[key]:
            planned.append(system)
            continue
        for value in values:
            varied = replace(system, words=value) if key == "words" else parse_system(spec, shared, {key: value})
            planned.append(replace(varied, label=f"{system.label} ({key}={value})", swept=(system.label, key, value)))
    if not any(system.swept for system in planned):
        raise UsageError(f"none of these systems has a setting '{key}'; add one that does, or sweep another")
    return planned
