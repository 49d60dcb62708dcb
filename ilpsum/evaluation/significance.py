"""Seeded intervals and paired tests over per-document scores."""

import numpy as np
from scipy import stats

from ilpsum.decode.problem import Floats

CONFIDENCE = 0.95
RESAMPLES = 5_000
_BATCH = 200


def interval(scores: Floats, seed: int, resamples: int = RESAMPLES) -> tuple[float, float]:
    """A percentile bootstrap interval for the mean."""
    if np.ptp(scores) == 0:
        return float(scores[0]), float(scores[0])
    result = stats.bootstrap(
        (scores,),
        np.mean,
        n_resamples=resamples,
        batch=_BATCH,
        confidence_level=CONFIDENCE,
        method="percentile",
        rng=seed,
    )
    return float(result.confidence_interval.low), float(result.confidence_interval.high)


def paired_p_value(scores: Floats, baseline: Floats, seed: int) -> float:
    """A two-sided permutation test that swaps the two systems' scores document by document."""
    differences = scores - baseline
    if len(differences) < 2 or not differences.any():
        return 1.0
    return float(
        stats.permutation_test(
            (differences,), np.mean, permutation_type="samples", n_resamples=RESAMPLES, batch=_BATCH, rng=seed
        ).pvalue
    )


def corrected(p_values: list[float]) -> list[float]:
    """Benjamini-Yekutieli, which holds although a table's tests depend on each other."""
    return list(map(float, stats.false_discovery_control(p_values, method="by"))) if p_values else []
