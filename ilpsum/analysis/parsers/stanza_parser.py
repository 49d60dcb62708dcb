"""The Stanza back end: its tags and constituency trees, over spaCy's tokens and beside its dependencies."""

from functools import cache
from importlib import metadata
from typing import Any

from ilpsum.analysis.parsers.parse import Parse
from ilpsum.analysis.parsers.spacy_parser import parse_tokens, split_words
from ilpsum.errors import ModelError, first_line, require

_PROCESSORS = "tokenize,pos,constituency"


def download() -> None:
    stanza = require("stanza", "stanza", "--parser stanza")
    try:
        stanza.download("en", processors=_PROCESSORS, verbose=False)
    except Exception as error:  # Stanza passes on whatever its HTTP clients raise
        raise ModelError(f"could not fetch Stanza's English models ({first_line(error)}); try again online") from error


@cache
def pipeline(device: str) -> Any:
    stanza = require("stanza", "stanza", "--parser stanza")
    try:  # without download_method=None, every start goes to the network
        return stanza.Pipeline(
            "en",
            processors=_PROCESSORS,
            tokenize_pretokenized=True,
            download_method=None,
            verbose=False,
            device=None if device == "auto" else device,
        )
    except (OSError, ValueError) as error:
        raise ModelError(
            f"Stanza's English models did not load ({first_line(error)}); run 'ilpsum download --parser stanza'"
        ) from error


def version() -> str:
    require("stanza", "stanza", "--parser stanza")
    return f"stanza {metadata.version('stanza')}"


def parse(texts: list[str], device: str) -> list[Parse]:
    """Stanza is given the tokens, and only its tags and trees are read back, so it cannot shift an offset."""
    words = [split_words(text) for text in texts]
    parses = list(parse_tokens(words))
    for parse, sentence in zip(parses, pipeline(device)(words).sentences, strict=True):
        parse["tags"] = [word.xpos or "" for word in sentence.words]
        parse["tree"] = _bracketed(sentence.constituency)
    return parses


def _bracketed(tree: Any) -> str:
    if not tree.children:
        return "w"
    label = tree.label.replace("(", "-LRB-").replace(")", "-RRB-")
    return f"({label} {' '.join(map(_bracketed, tree.children))})"
