"""The spaCy back end, and the one-time download of its English pipeline."""

import asyncio
import shutil
import sys
from collections.abc import Iterable, Iterator
from functools import cache as once
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from ilpsum.analysis.parsers.parse import Parse
from ilpsum.errors import ModelError, first_line
from ilpsum.support import cache
from ilpsum.support.writing import replacing

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

NAME = "en_core_web_sm"
VERSION = "3.8.0"
_BATCH = 64  # sentences; each batch has a fixed cost, and the memory grows with it
_DOWNLOAD_SECONDS = 300
# An unused component, the stored copy of spaCy's own English tokenizer, and the words that training happened to see.
_NOT_LOADED = ["senter", "tokenizer", "strings"]
_MOST_WORDS = 200_000  # spaCy remembers every word that it meets, so past this many it is loaded afresh


def download() -> Path | str:
    """Where the pipeline is: the installed package, or a folder in the cache, fetched if need be."""
    if find_spec(NAME):
        return NAME
    folder = cache.directory() / "downloads" / f"{NAME}-{VERSION}"
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            print(f"ilpsum: fetching spaCy's {NAME} (13 MB, once) into {folder.parent}", file=sys.stderr)
            try:
                with replacing(folder) as new:
                    asyncio.run(asyncio.wait_for(_fetch(new), _DOWNLOAD_SECONDS))
            except Exception as error:  # py-rattler's errors share no base class
                raise ModelError(
                    f"could not fetch spaCy's {NAME} ({first_line(error)}); "
                    f"run 'ilpsum download' once while online, or install the {NAME} package"
                ) from error
    return folder


async def _fetch(folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    package = folder / "package"
    spec = f"spacy-model-{NAME} =={VERSION}"
    found = await Gateway(folder / "index").query(["conda-forge"], ["noarch"], [spec], recursive=False)
    await download_and_extract(Client(), found[0][0].url, package, found[0][0].sha256)
    for item in next(package.rglob("config.cfg")).parent.iterdir():
        item.rename(folder / item.name)
    shutil.rmtree(package)
    shutil.rmtree(folder / "index", ignore_errors=True)


@once
def pipeline() -> "Language":
    from ilpsum.analysis.parsers.spacy_shortcuts import compute_with_numpy, remember_answers

    nlp = load()
    compute_with_numpy(nlp)
    remember_answers(nlp)
    return nlp


def load() -> "Language":
    from concurrent.futures import ThreadPoolExecutor

    import spacy

    with ThreadPoolExecutor(1) as thread:  # a notebook's own event loop would refuse asyncio.run
        location = thread.submit(download).result()
    try:
        return spacy.load(location, exclude=_NOT_LOADED)
    except (OSError, ValueError) as error:
        raise ModelError(
            f"spaCy's {NAME} is damaged ({first_line(error)}); run 'ilpsum cache --clear downloads'"
        ) from error


def parse(texts: Iterable[str]) -> Iterator[Parse]:
    if len(pipeline().vocab) > _MOST_WORDS:
        pipeline.cache_clear()
    return _annotate(map(pipeline().make_doc, texts))


def parse_tokens(sentences: Iterable[list[str]]) -> Iterator[Parse]:
    """Annotate another tool's tokens."""
    from spacy.tokens import Doc

    vocabulary = pipeline().vocab
    docs = (Doc(vocabulary, words, sent_starts=[i == 0 for i in range(len(words))]) for words in sentences)
    return _annotate(docs)


def _annotate(sentences: "Iterable[Doc]") -> Iterator[Parse]:
    from spacy.util import minibatch

    from ilpsum.analysis.parsers.spacy_shortcuts import annotate

    nlp = pipeline()
    for docs in minibatch(sentences, _BATCH):
        yield from map(_columns, annotate(nlp, docs))


def split_words(text: str) -> list[str]:
    return [token.text for token in pipeline().make_doc(text)]


def guess_sentences(text: str) -> list[list[str]]:
    """The words of each sentence that the parser sees in a text without punctuation."""
    return [[token.text for token in sentence] for sentence in pipeline()(text, disable=["ner"]).sents]


@once
def version() -> str:
    """All that a parse depends on."""
    installed = metadata.version(NAME) if find_spec(NAME) else VERSION
    return f"spacy {metadata.version('spacy')} {NAME} {installed}"


def _columns(doc: "Doc") -> Parse:
    tokens = list(doc)
    return Parse(
        words=[token.text for token in tokens],
        tags=[token.tag_ for token in tokens],
        pos=[token.pos_ for token in tokens],
        lemmas=[token.lemma_ for token in tokens],
        morphs=[str(token.morph) for token in tokens],
        deps=[token.dep_ for token in tokens],
        heads=[token.head.i for token in tokens],
        entities=[f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type else "" for token in tokens],
    )
