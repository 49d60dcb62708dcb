"""From `--system NAME[:key=value,...]`, a preset and a sweep to the systems to run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ilpsum.errors import UsageError
from ilpsum.evaluation.systems import BUILT_IN, System
from ilpsum.options import BUDGETS, DEFAULT_PARSER, DEFAULT_WORDS, Options
from ilpsum.runs.models import ModelRef
from ilpsum.support.folders import METADATA, SHIPPED_NAMES

_FUNCTION = re.compile(r"[\w.]+:[\w.]+")
_TEXT_OPTIONS = ("focus", "keep", "drop", "protect")


@dataclass(frozen=True, slots=True)
class Preset:
    systems: tuple[str, ...] = ()
    words: int | str = DEFAULT_WORDS
    rouge: str = "cups"
    nyt50: bool = False


PRESETS = {
    None: Preset(),
    "cups": Preset(("lead:k=3", "cups:compression=false,label=extraction", "cups:coherence=false,label=cups")),
    "durrett": Preset(
        (
            *("first-sentences", "first-words", "bigram", "knapsack"),
            "ilp:coherence=false,compression=false,anaphora=false,label=sentence extraction",
            "ilp:coherence=false,anaphora=false,label=with compression",
            "ilp:coherence=false,label=full",
        ),
        words="reference",
        rouge="durrett",
        nyt50=True,
    ),
}


@dataclass(frozen=True, slots=True)
class Shared:
    words: int | str
    parser: str | None = None  # by default, the first model's own
    device: str = "auto"
    truncate: bool = False  # outside systems are cut to the budget


def _value(text: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    return int(text) if re.fullmatch(r"\d+", text) else float(text) if re.fullmatch(r"\d*\.\d+", text) else text


def parse_system(spec: str, shared: Shared, extra: dict[str, Any] | None = None) -> System:
    found = None if Path(spec).exists() else re.fullmatch(r"(.+?):([\w-]+=.*)", spec)
    name, pairs = (found[1], re.split(r",(?=[\w-]+=)", found[2])) if found else (spec, [])
    given = {key.replace("-", "_"): value for key, _, value in (pair.partition("=") for pair in pairs)}
    label = given.pop("label", spec)
    settings = {key: value if key in _TEXT_OPTIONS else _value(value) for key, value in given.items()}
    settings |= extra or {}
    if lead := re.fullmatch(r"lead-(\d+)", name):
        name, settings = "lead", {"k": int(lead[1])} | settings
    if own := sorted(settings.keys() & {*BUDGETS, "parser"}):
        raise UsageError(
            f"all systems share one {'parser' if own[0] == 'parser' else 'budget'}; take {own[0]} out of '{spec}'"
        )
    if _FUNCTION.fullmatch(name) and not Path(name).exists():
        name, settings = "ilp", settings | {"scorer": name}
    if name in SHIPPED_NAMES or (name not in BUILT_IN and (Path(name) / METADATA).exists()):
        model = ModelRef.of(name, shared.device if name != "ilp" else "auto", remember=True)
        budgeted = model.load().mode == "ilp" or settings.get("decode") == "ilp"
        parser = model.load().check_options(settings | {"parser": shared.parser}).parser
        return System(label, name, settings, shared.words if budgeted else None, parser, model)
    if name not in BUILT_IN and not Path(name).exists():
        raise UsageError(
            f"'{name}' is no file, folder or built-in system; "
            f"choose from {', '.join([*BUILT_IN, *SHIPPED_NAMES])}, or name a scorer as MODULE:FUNCTION"
        )
    keys = BUILT_IN.get(name, ())
    if unknown := sorted(settings.keys() - set(keys)):
        raise UsageError(f"the system '{name}' has no option '{unknown[0]}'; it takes {', '.join([*keys, 'label'])}")
    Options.of({"sentences" if key == "k" else key: value for key, value in settings.items()})
    budgeted = (name != "lead" and "k" not in settings) if name in BUILT_IN else shared.truncate
    return System(label, name, settings, shared.words if budgeted else None, shared.parser or DEFAULT_PARSER)


def plan(specs: Sequence[str], shared: Shared, sweep: str | None = None) -> list[System]:
    """The systems to run. A sweep repeats each one that it applies to, and leaves the others as they are."""
    if shared.parser is None:
        own = [system.parser for system in (parse_system(spec, shared) for spec in specs) if system.model]
        shared = replace(shared, parser=own[0] if own else DEFAULT_PARSER)
    systems = [parse_system(spec, shared) for spec in specs]
    if shared.truncate and not any(system.is_file for system in systems):
        raise UsageError("--truncate cuts the summaries in a file; add --system FILE, or leave it out")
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


def find_baseline(systems: Sequence[System], label: str | None) -> int:
    for names in ([system.label for system in systems], [system.name for system in systems]):
        if label is None or label in names:
            return names.index(label) if label else 0
    raise UsageError(
        f"the baseline '{label}' is not among the systems; choose from {', '.join(s.label for s in systems)}"
    )
