"""Train an ILP model, or one part of a CUPS model, on documents with summaries."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ilpsum.cli.arguments import (
    add_input_options,
    add_switches,
    add_work_options,
    natural,
    positive,
    reader,
    word_budget,
)
from ilpsum.errors import UsageError, needing
from ilpsum.neural.settings import NETWORKS, PARTS, PRESETS, overridden

if TYPE_CHECKING:
    from ilpsum.learn.settings import Settings

_SVM = {
    "loss",
    "trees",
    "features",
    "words",
    "units",
    "compression",
    "anaphora",
    "rewrites",
    "guards",
    "coherence",
    "epochs",
    "validation",
}
_ARCHITECTURE = {"encoder", "lora_rank", "window"}
_NETWORK = {"preset", "teacher", "rate", "batch", "steps", "epochs", "validation", *_ARCHITECTURE}
_ACCEPTED = {None: _SVM, "combiner": _SVM, "thresholds": {"plausibility"}} | dict.fromkeys(NETWORKS, _NETWORK)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--train", nargs="+", required=True, metavar="FILE")
    parser.add_argument("--validation", nargs="+", metavar="FILE", help="default: a tenth of the training rows")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--init", metavar="DIR", help="continue from this model: ilp, cups, cups-large or a folder")
    parser.add_argument("--mode", choices=["ilp", "cups"], default="ilp")
    parser.add_argument("--epochs", type=positive, metavar="N")
    parser.add_argument("--seed", type=natural, default=0, metavar="N")
    svm = parser.add_argument_group("the structured SVM (ILP models and the CUPS combiner)")
    svm.add_argument("--loss", choices=["rouge1", "rouge2"], help="default: rouge1")
    svm.add_argument(
        "--features",
        metavar="GROUPS",
        help="default, paper, or any of lexical,position,centrality,pronouns,probabilities,costs,confidence,coherence",
    )
    svm.add_argument("--words", type=word_budget, metavar="N", help="the budget to train for, or 'reference'")
    svm.add_argument("--units", choices=["syntax", "discourse", "both"], help="what may be cut (default: syntax)")
    svm.add_argument("--trees", metavar="DIR", help="take this ILP model's word trees instead of fitting new ones")
    add_switches(parser, "compression", "anaphora", "rewrites", "guards", "coherence")
    cups = parser.add_argument_group("CUPS")
    cups.add_argument("--part", choices=PARTS)
    cups.add_argument(
        "--preset",
        choices=list(PRESETS),
        help="small (default); large: BART's encoder, frozen; paper: ELECTRA-base, fully fine-tuned",
    )
    cups.add_argument("--teacher", metavar="DIR", help="also learn from the probabilities of cups-large or a folder")
    cups.add_argument("--encoder", metavar="NAME", help="a Hugging Face name or folder")
    cups.add_argument("--lora-rank", type=natural, metavar="R", help="0 fine-tunes the whole encoder")
    cups.add_argument("--window", type=positive, metavar="N", help="wordpieces")
    cups.add_argument("--rate", type=float, metavar="R")
    cups.add_argument("--batch", type=positive, metavar="N")
    cups.add_argument("--steps", type=positive, metavar="N")
    cups.add_argument("--plausibility", type=float, metavar="P", help="the threshold to tune the others under")

    add_input_options(parser)
    add_work_options(parser, cluster=False)


def _check(arguments: Namespace) -> None:
    if (arguments.mode == "cups") != bool(arguments.part):
        raise UsageError(f"--mode cups and --part go together; the parts are {', '.join(PARTS)}")
    given = {
        name
        for name in set().union(*_ACCEPTED.values())
        if (value := getattr(arguments, name)) is not None and value is not True
    }
    if unused := sorted(given - _ACCEPTED[arguments.part]) or ["device"] * (
        arguments.device != "auto" and not arguments.part
    ):
        flag = ("no-" if getattr(arguments, unused[0]) is False else "") + unused[0].replace("_", "-")
        raise UsageError(f"--{flag} has no effect on training {arguments.part or 'an ILP model'}; leave it out")
    if arguments.init and (fixed := sorted(given & _ARCHITECTURE)):
        raise UsageError(f"--init keeps that model's encoder and its shape; leave out --{fixed[0].replace('_', '-')}")
    if arguments.preset == "large" and "lora_rank" in given:
        raise UsageError("--preset large leaves the encoder frozen; leave out --lora-rank")
    if arguments.trees and arguments.features and not {"default", "probabilities"} & set(arguments.features.split(",")):
        raise UsageError("--trees feeds the 'probabilities' features; add them to --features")
    if arguments.units and not arguments.compression:
        raise UsageError("--units and --no-compression contradict each other; give one")
    if arguments.rate is not None and not 0 < arguments.rate < 1 or (arguments.window or 16) < 16:
        raise UsageError("--rate must lie between 0 and 1, and --window be at least 16")
    if arguments.plausibility is not None and not 0 <= arguments.plausibility <= 1:
        raise UsageError("--plausibility must lie between 0 and 1")


def _settings(arguments: Namespace, init: Path | None) -> "Settings":
    """What is not given comes from the model that training continues from."""
    from ilpsum.features.groups import parse_groups
    from ilpsum.learn.settings import Settings
    from ilpsum.options import Options
    from ilpsum.scoring.model import LinearModel

    settings: Settings = overridden(Settings(), vars(arguments))
    if init and arguments.mode == "ilp":
        start = LinearModel.load(init)
        gained = ("coherence",) if start.format == 1 and "costs" in start.groups else ()
        settings = replace(
            settings, rules=start.rules, groups=start.groups + gained, parser=arguments.parser or start.parser
        )
    rules = settings.rules
    if arguments.units:
        rules = replace(rules, syntax=arguments.units != "discourse", discourse=arguments.units != "syntax")
    switches = Options(
        **{name: getattr(arguments, name) for name in ("compression", "anaphora", "rewrites", "guards", "coherence")}
    )
    groups = parse_groups(arguments.features) if arguments.features else settings.groups
    rules = rules.under(switches)
    if "paper" in (arguments.features or "").split(","):
        rules = replace(rules, coherence="coherence" in groups and rules.coherence)
    return replace(settings, rules=rules, groups=groups)


def run(arguments: Namespace) -> int:
    _check(arguments)

    from ilpsum.cli.paths import check_training
    from ilpsum.learn.train import train
    from ilpsum.support.folders import model_folder

    check_training(arguments)
    init = model_folder(arguments.init) if arguments.init else None
    settings, rows = _settings(arguments, init), list(reader(arguments).rows(arguments.train))
    common: dict[str, Any] = {
        "init": init,
        "jobs": arguments.jobs,
        "sources": [Path(name).name for name in arguments.train],
    }
    if arguments.validation:
        common["validation"] = list(reader(arguments).rows(arguments.validation))
    for name in ("trees", "teacher"):
        if model := getattr(arguments, name):
            common[name] = model_folder(model)
    if not arguments.part:
        return int(train(rows, arguments.output, settings, **common) > 0)
    with needing("neural", "--mode cups"):
        from ilpsum.neural.train import train_network
        from ilpsum.neural.tuning import train_combiner, tune_thresholds
    common["device"] = arguments.device
    if arguments.part in NETWORKS:
        architecture, schedule = (
            overridden(preset, vars(arguments)) for preset in PRESETS[arguments.preset or "small"]
        )
        skipped = train_network(
            arguments.part, rows, arguments.output, architecture, schedule, parser=settings.parser, **common
        )
    elif arguments.part == "thresholds":
        skipped = tune_thresholds(
            rows, arguments.output, plausibility=arguments.plausibility, parser=settings.parser, **common
        )
    else:
        skipped = train_combiner(rows, arguments.output, settings, **common)
    return int(skipped > 0)
