"""The stemmer of Porter (1980), with the amendments that NLTK makes by default and that rouge-score therefore uses.

Importing NLTK takes longer than summarizing a story, and stored models must keep their stems whatever NLTK does next.
"""

from collections.abc import Mapping

_IRREGULAR = {
    **{word: word for word in "sky news inning outing canning howe proceed exceed succeed".split()},
    **{"skies": "sky", "dying": "die", "lying": "lie", "tying": "tie"},
    **{"innings": "inning", "outings": "outing", "cannings": "canning"},
}

# In each table, only the longest suffix that a word has is tried.
_LONGEST_SUFFIX = 7
_DOUBLE_SUFFIXES = {
    "ational": "ate",
    "tional": "tion",
    "enci": "ence",
    "anci": "ance",
    "izer": "ize",
    "bli": "ble",
    "entli": "ent",
    "eli": "e",
    "ousli": "ous",
    "ization": "ize",
    "ation": "ate",
    "ator": "ate",
    "alism": "al",
    "iveness": "ive",
    "fulness": "ful",
    "ousness": "ous",
    "aliti": "al",
    "iviti": "ive",
    "biliti": "ble",
    "fulli": "ful",
}
_SUFFIXES = {"icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": ""}
_LAST_SUFFIXES = dict.fromkeys("al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize".split(), "")


def porter_stem(word: str) -> str:
    """`word` is in lower case, and has three letters or more."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    word = _without_tense(_singular(word))
    if word.endswith("y") and len(word) > 2 and _shape(word[:-1]).endswith("c"):
        word = word[:-1] + "i"
    word = _replace_suffix(_without_double_suffix(word), _SUFFIXES, 1)
    return _tidied(_without_last_suffix(word))


def _shape(word: str) -> str:
    """A "v" for each vowel and a "c" for each consonant. After a consonant, "y" is a vowel."""
    shape = ""
    for letter in word:
        is_vowel = letter in "aeiou" or (letter == "y" and shape.endswith("c"))
        shape += "v" if is_vowel else "c"
    return shape


def _measure(stem: str) -> int:
    """About the number of syllables."""
    return _shape(stem).count("vc")


def _ends_short(stem: str) -> bool:
    """As "hop" does, which is what is left of "hoping"."""
    shape = _shape(stem)
    return shape == "vc" or (shape.endswith("cvc") and stem[-1] not in "wxy")


def _replace_suffix(word: str, table: Mapping[str, str], least_measure: int) -> str:
    for start in range(max(len(word) - _LONGEST_SUFFIX, 0), len(word) - 1):
        if (replacement := table.get(word[start:])) is not None:
            return word[:start] + replacement if _measure(word[:start]) >= least_measure else word
    return word


def _singular(word: str) -> str:
    if word.endswith("sses") or (word.endswith("ies") and len(word) != 4):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _without_tense(word: str) -> str:
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) > 0 else word
    stem = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
    if stem == word or "v" not in _shape(stem):
        return word
    if stem.endswith(("at", "bl", "iz")):
        return stem + "e"
    if stem.endswith(2 * stem[-1]) and _shape(stem).endswith("c"):
        return stem if stem[-1] in "lsz" else stem[:-1]
    return stem + "e" if _measure(stem) == 1 and _ends_short(stem) else stem


def _without_double_suffix(word: str) -> str:
    if word.endswith("alli") and _measure(word[:-4]) > 0:
        word = word[:-2]
    if word.endswith("logi") and _measure(word[:-3]) > 0:
        return word[:-1]
    return _replace_suffix(word, _DOUBLE_SUFFIXES, 1)


def _without_last_suffix(word: str) -> str:
    if word.endswith(("sion", "tion")) and _measure(word[:-3]) > 1:
        return word[:-3]
    return _replace_suffix(word, _LAST_SUFFIXES, 2)


def _tidied(word: str) -> str:
    if word.endswith("e"):
        measure = _measure(word[:-1])
        if measure > 1 or (measure == 1 and not _ends_short(word[:-1])):
            word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word[:-1]) > 1 else word
