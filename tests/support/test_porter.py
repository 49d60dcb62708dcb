import random

from nltk.stem.porter import PorterStemmer
from spellchecker import SpellChecker

from ilpsum.support.words import TERM, stem

ENDINGS = "s ies ied eed ed ing y yy alli logi ation ness ful ion ement e ll at bl 9".split()


def test_stems_are_those_of_rouge():
    generator = random.Random(0)
    english = [word for word in sorted(SpellChecker().word_frequency.dictionary) if TERM.fullmatch(word)]
    words = generator.sample(english, 20_000) + "skies dying news innings proceed ties died".split()
    words += [word[: generator.randint(0, 5)] + "".join(generator.sample(ENDINGS, 2)) for word in words]
    reference = PorterStemmer()
    assert [word for word in words if len(word) > 3 and stem(word) != reference.stem(word)] == []
