"""Words as ROUGE sees them, for labels, losses and coverage terms."""

import re
from functools import lru_cache

from ilpsum.support.porter import porter_stem

# The Glasgow Information Retrieval Group's list as scikit-learn has it, and three endings of contractions.
# Models of format 1 do not record theirs, so this one must not change.
STOP_WORDS = frozenset(
    """a about above across after afterwards again against all almost alone along already also although always am
    among amongst amoungst amount an and another any anyhow anyone anything anyway anywhere are around as at
    back be became because become becomes becoming been before beforehand behind being below beside besides
    between beyond bill both bottom but by call can cannot cant co con could couldnt cry de describe detail do
    done down due during each eg eight either eleven else elsewhere empty enough etc even ever every everyone
    everything everywhere except few fifteen fifty fill find fire first five for former formerly forty found
    four from front full further get give go had has hasnt have he hence her here hereafter hereby herein
    hereupon hers herself him himself his how however hundred i ie if in inc indeed interest into is it its
    itself keep last latter latterly least less ltd made many may me meanwhile might mill mine more moreover
    most mostly move much must my myself n name namely neither never nevertheless next nine no nobody none noone
    nor not nothing now nowhere of off often on once one only onto or other others otherwise our ours ourselves
    out over own part per perhaps please put rather re s same see seem seemed seeming seems serious several she
    should show side since sincere six sixty so some somehow someone something sometime sometimes somewhere
    still such system t take ten than that the their them themselves then thence there thereafter thereby
    therefore therein thereupon these they thick thin third this those though three through throughout thru thus
    to together too top toward towards twelve twenty two un under until up upon us very via was we well were
    what whatever when whence whenever where whereafter whereas whereby wherein whereupon wherever whether which
    while whither who whoever whole whom whose why will with within without would yet you your yours yourself
    yourselves""".split()
)
TERM = re.compile(r"[a-z0-9]+")


@lru_cache(maxsize=200_000)
def stem(term: str) -> str:
    return porter_stem(term) if 3 < len(term) < 100 else term


def stems(text: str, *, keep_stop_words: bool = True) -> list[str]:
    return [stem(term) for term in TERM.findall(text.lower()) if keep_stop_words or term not in STOP_WORDS]


@lru_cache(maxsize=200_000)
def word_stem(word: str) -> str:
    """One stem for a token: its longest. Empty for punctuation."""
    return max(stems(word), key=len, default="")
