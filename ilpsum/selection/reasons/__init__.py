"""Why each phrase was kept or left out, in plain words. What a model only estimates is worded as a guess."""
