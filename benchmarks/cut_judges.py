"""How well the learned guard, a plausibility model and their blend find faulty cuts, in documents held out of both."""

import tempfile
from pathlib import Path

import numpy as np
from build_cut_guard import FOLDS, examples, train
from common import arguments
from sklearn.metrics import roc_auc_score

from ilpsum.neural.items import spans_of
from ilpsum.neural.model import CupsModel
from ilpsum.neural.scorer import blended_risk
from ilpsum.support.folders import model_folder
from ilpsum.units.guards.table import refusal

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--models", nargs="+", default=["cups", "cups-large"])
    given = parser.parse_args()
    labelled = list(examples(given.corpora))
    with tempfile.TemporaryDirectory() as folder:
        risks = train(labelled, Path(folder))
    held = [e.document % FOLDS == 0 and refusal(e.sentence, e.cut) is None for e in labelled]
    cuts, by_guard = [example for example, is_held in zip(labelled, held, strict=True) if is_held], risks[held]
    faulty = [example.label != "k" for example in cuts]
    print(f"{len(cuts)} cuts that pass the table of guards, {sum(faulty)} of them faulty")
    print(f"the learned guard: AUC {roc_auc_score(faulty, by_guard):.3f}")
    for name in given.models:
        part, _ = CupsModel(model_folder(name)).part("plausibility")
        items = [part.windows.of_cuts([[e.sentence]], spans_of([e.sentence], [[e.cut]]))[0] for e in cuts]
        by_network = np.array([spans[0, 1] for spans, _ in part.predict(items)])
        blend = list(map(blended_risk, by_guard, by_network))
        print(f"{name}: AUC {roc_auc_score(faulty, by_network):.3f} alone, {roc_auc_score(faulty, blend):.3f} blended")
