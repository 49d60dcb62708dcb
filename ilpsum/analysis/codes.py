"""Tags, dependencies and entities as numbers. Stored models know them by position, so none may be reordered."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.float32]


def _codes(names: str) -> dict[str, int]:
    return {name: code for code, name in enumerate(names.split(), 1)}


TAGS = _codes(
    "CC CD DT EX FW IN JJ JJR JJS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP TO UH VB VBD VBG VBN VBP "
    "VBZ WDT WP WP$ WRB , . : `` '' HYPH -LRB- -RRB- $"
)

DEPS = _codes(
    "ROOT acl acomp advcl advmod agent amod appos attr aux auxpass case cc ccomp compound conj csubj dative dep "
    "det dobj expl intj mark neg nmod npadvmod nsubj nsubjpass nummod oprd parataxis pcomp pobj poss preconj "
    "predet prep prt punct quantmod relcl xcomp"
)

ENTITIES = _codes(
    "CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC MONEY NORP ORDINAL ORG PERCENT PERSON PRODUCT QUANTITY TIME "
    "WORK_OF_ART"
)
