"""The file formats of the standard corpora: CNN/Daily Mail stories, New York Times XML, and CoNLL-2012."""

import re
from collections.abc import Iterator
from typing import Any

from defusedxml import DefusedXmlException, ElementTree

from ilpsum.errors import InputError, first_line
from ilpsum.inputs.decoding import decode

_NOT_A_SUMMARY = re.compile(r"(?:letter|article|column|review|interview|profile)s?", re.IGNORECASE)
_NYT50_TOKENS = 50


def story(data: bytes) -> dict[str, Any]:
    document, *highlights = decode(data).split("@highlight")
    summary = "\n".join(" ".join(highlight.split()) for highlight in highlights)
    return {"document": document.rstrip(), "summary": summary or None}


def new_york_times(data: bytes, nyt50: bool) -> dict[str, Any] | None:
    """An article in NITF. None where Durrett et al.'s NYT50 filter, if asked for, leaves it out."""
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise InputError(
            f"this is not readable XML ({first_line(error)}); give the corpus's files unchanged"
        ) from error
    if root.tag != "nitf":
        raise InputError("this XML is not a New York Times article (NITF); convert it to JSON Lines or text")

    def paragraphs(path: str) -> list[str]:
        return [" ".join("".join(p.itertext()).split()) for p in root.iterfind(path)]

    body = [p for p in paragraphs(".//block[@class='full_text']/p") if not p.startswith("LEAD:")]
    abstract = re.sub(r"\s*\([SML]\)", "", "; ".join(paragraphs(".//abstract/p")))
    sentences = [part.strip() for part in abstract.split(";") if part.strip()]
    if nyt50:
        sentences = [sentence for sentence in sentences if not re.search(r"\bphotos?\b", sentence, re.IGNORECASE)]
        tokens = [re.findall(r"\w+|[^\w\s]", sentence) for sentence in sentences]
        if not body or sum(map(len, tokens)) < _NYT50_TOKENS or any(map(_NOT_A_SUMMARY.fullmatch, tokens[0][:10])):
            return None
    number = root.find(".//doc-id")
    name = None if number is None else number.get("id-string")
    return {"id": name, "document": "\n".join(body), "summary": "\n".join(sentences) or None}


def conll_documents(data: bytes) -> Iterator[dict[str, Any]]:
    found = list(
        re.finditer(
            r"^#begin document \(?(.*?)\)?(?:; part (\d+))?\s*$.*?(?:^#end document|\Z)", decode(data), re.M | re.S
        )
    )
    if not found:
        raise InputError("there is no '#begin document' line; give a CoNLL-2012 file")
    for match in found:
        yield {"id": match[1] + (f"-{match[2]}" if int(match[2] or 0) else ""), "document": match[0]}
