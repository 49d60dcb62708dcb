"""The complaints that a reader may have, as the names of features."""

DANGLING = "may lean on what is left out"
EMPTY = "may say nothing"
DEBRIS = "may not be prose"
REPEATS = "may repeat another line"
BAD_CUT = "a cut may do harm"
MAIN_POINT = "states the main point"
KEY_FACT = "gives a key fact"
