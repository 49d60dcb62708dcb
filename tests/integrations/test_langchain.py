import asyncio
from dataclasses import fields

import pytest
from langchain_core.documents import BaseDocumentCompressor, Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.runnables import RunnableLambda, RunnablePassthrough
from langchain_core.vectorstores import InMemoryVectorStore

import ilpsum
from ilpsum.integrations.langchain import IlpsumCompressor
from ilpsum.options import Options
from tests.helpers import PASSAGES

QUESTION = "How many passengers does the ferry carry?"


@pytest.fixture
def documents():
    return [Document(p["text"], id=p["id"], metadata={"title": p["title"], "page": n}) for n, p in enumerate(PASSAGES)]


def test_it_keeps_metadata_and_adds_offsets(documents):
    compressor = IlpsumCompressor(words=20)
    (kept,) = compressor.compress_documents([Document(" "), *documents], QUESTION)
    assert isinstance(compressor, BaseDocumentCompressor)
    assert "240 passengers" in kept.page_content and len(kept.page_content.split()) <= 20
    spans = kept.metadata.pop("ilpsum_spans")
    assert (kept.id, kept.metadata) == ("ferry", {"title": "Skerry ferry", "page": 0})
    copied = [span for span in spans if span["kind"] == "copied"]
    assert copied and all(PASSAGES[0]["text"][span["start"] : span["end"]] == span["text"] for span in copied)
    assert documents[0].page_content == PASSAGES[0]["text"] and "ilpsum_spans" not in documents[0].metadata


def test_it_runs_in_a_chain(documents):
    store = InMemoryVectorStore.from_documents(documents, DeterministicFakeEmbedding(size=8))
    compressor = IlpsumCompressor(tokens=30, tokenizer=str.split, protect=r"\d+")
    chain = {"documents": store.as_retriever(), "query": RunnablePassthrough()} | RunnableLambda(
        lambda given: compressor.compress_documents(**given)
    )
    assert [document.id for document in chain.invoke(QUESTION)] == ["ferry"]
    assert asyncio.run(compressor.acompress_documents(documents, QUESTION))[0].id == "ferry"


def test_nothing_retrieved_or_relevant_gives_an_empty_list(documents):
    compressor = IlpsumCompressor()
    assert compressor.compress_documents([], QUESTION) == compressor.compress_documents([Document("")], QUESTION) == []
    with pytest.warns(ilpsum.IlpsumWarning, match="nothing bears"):
        assert compressor.compress_documents(documents, "How do enzymes digest lactose?") == []
    with pytest.warns(ilpsum.IlpsumWarning, match="nothing fits"):
        assert IlpsumCompressor(words=1).compress_documents(documents, QUESTION) == []


def test_its_fields_are_the_options():
    not_applicable = {"focus", "decode", "salience", "block_trigrams", "explain"}
    assert {field.name for field in fields(Options)} - IlpsumCompressor.model_fields.keys() == not_applicable


@pytest.mark.parametrize("options", [{"wordz": 9}, {"words": 0}, {"words": 9, "chars": 9}, {"protect": "("}])
def test_wrong_options_are_refused_at_once(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        IlpsumCompressor(**options)
