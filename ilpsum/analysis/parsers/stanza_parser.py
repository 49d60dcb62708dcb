"""The Stanza back end: its tokens, tags and constituency trees, with spaCy's dependencies over them."""

from functools import cache
from typing import Any

from ilpsum.analysis.parsers.parse import Parse
from ilpsum.analysis.parsers.spacy_parser import parse_tokens
from ilpsum.errors import ModelError, first_line, require

_PROCESSORS = "tokenize,pos,constituency"


def download() -> None:
    stanza = require("stanza", "stanza", "--parser stanza")
    try:
        stanza.download("en", processors=_PROCESSORS, verbose=False)
    except Exception as error:  # Stanza passes on whatever its HTTP clients raise
        raise ModelError(f"could not fetch Stanza's English models ({first_line(error)}); try again online") from error


@cache
def pipeline(whole: bool) -> Any:
    stanza = require("stanza", "stanza", "--parser stanza")
    try:  # without download_method=None, every start goes to the network
        return stanza.Pipeline(
            "en", processors=_PROCESSORS, tokenize_no_ssplit=whole, download_method=None, verbose=False
        )
    except (OSError, ValueError) as error:
        raise ModelError(
            f"Stanza's English models did not load ({first_line(error)}); run 'ilpsum download --parser stanza'"
        ) from error


def parse(texts: list[str], *, whole: bool = False) -> list[Parse]:
    return [convert(document) for document in pipeline(whole).bulk_process(texts)]


def convert(document: Any) -> Parse:
    """A `stanza.Document` as a parse. Entities, lemmas and morphology come from spaCy too."""
    words = [[word for token in sentence.tokens for word in _spellings(token)] for sentence in document.sentences]
    result = parse_tokens([[piece or "_" for piece in sentence] for sentence in words])
    result["words"] = [word for sentence in words for word in sentence]
    result["tags"] = [word.xpos or "" for sentence in document.sentences for word in sentence.words]
    result["trees"] = [_bracketed(sentence.constituency) for sentence in document.sentences]
    return result


def _spellings(token: Any) -> list[str]:
    """The words of a token such as "don't", made to spell exactly what the source has."""
    words = [word.text for word in token.words]
    return words if "".join(words) == token.text else [token.text, *[""] * (len(words) - 1)]


def _bracketed(tree: Any) -> str:
    if not tree.children:
        return "w"
    label = tree.label.replace("(", "-LRB-").replace(")", "-RRB-")
    return f"({label} {' '.join(map(_bracketed, tree.children))})"
