"""The peers that speed.py times, each as a command that imports no more than it needs.

peer_commands.py story TEXT PIPELINE     spaCy parses one text
peer_commands.py parse CORPUS PIPELINE   spaCy parses every paragraph of a corpus
peer_commands.py lexrank CORPUS          sumy's LexRank summarizes every document of a corpus
"""

import json
import sys
from pathlib import Path


def load_spacy(pipeline):
    sys.modules["torch"] = None  # as if it were not installed
    import spacy

    return spacy.load(pipeline)


def documents(corpus):
    with Path(corpus).open(encoding="utf-8") as file:
        for line in file:
            yield json.loads(line)["document"]


def story(text, pipeline):
    load_spacy(pipeline)(Path(text).read_text(encoding="utf-8"))


def parse(corpus, pipeline):
    """In batches and with NumPy's matrix products, which is the quickest that spaCy's own settings allow."""
    nlp = load_spacy(pipeline)
    from thinc.api import NumpyOps

    ops = NumpyOps(use_blis=False)
    for name in ("tok2vec", "tagger", "parser", "ner"):
        for layer in nlp.get_pipe(name).model.walk():
            layer.ops = ops
    paragraphs = (paragraph for text in documents(corpus) for paragraph in text.split("\n") if paragraph)
    for _ in nlp.pipe(paragraphs, batch_size=128):
        pass


def lexrank(corpus):
    summarize = sumy_lexrank()
    for text in documents(corpus):
        print(json.dumps(summarize(text)), flush=True)


def sumy_lexrank():
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    class Tokenizer:
        """sumy's own needs NLTK's data files. This one is the same code with Punkt left untrained."""

        to_sentences = PunktSentenceTokenizer().tokenize

        def to_words(self, sentence):
            return [word for word in NLTKWordTokenizer().tokenize(sentence) if word[0].isalpha()]

    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return lambda text: "\n".join(
        map(str, summarizer(PlaintextParser(text.replace("\n", "\n\n"), Tokenizer()).document, 2))
    )


if __name__ == "__main__":
    command, *paths = sys.argv[1:]
    {"story": story, "parse": parse, "lexrank": lexrank}[command](*paths)
