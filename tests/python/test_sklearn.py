"""The estimators follow scikit-learn's conventions."""

import pickle
import random

import numpy as np
import pytest
from sklearn import decomposition
from sklearn.base import clone, is_classifier, is_outlier_detector
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import langspan
from langspan.sklearn import Classifier, KernelPCA, NoveltyDetector


def with_motifs(motifs, count, seed):
    rng = random.Random(seed)
    labels = [motifs[i % len(motifs)] for i in range(count)]
    noise = ["".join(rng.choices("acgt", k=8)) for _ in range(2 * count)]
    return [noise.pop() + motif * 3 + noise.pop() for motif in labels], labels


@pytest.mark.parametrize("estimator, call", [
    (NoveltyDetector(noise=0.01), "decision_function"),
    (Classifier("spectrum:2"), "decision_function"),
    (KernelPCA(2, kernel="spectrum:2"), "transform")])
def test_clone_and_pickle(estimator, call):
    X, y = with_motifs(["ac", "ca"], 40, 1)
    with pytest.raises(NotFittedError):
        getattr(estimator, call)(X)
    copy = clone(estimator)
    assert copy.fit(X, y) is copy and copy.get_params() == estimator.get_params()
    assert np.array_equal(getattr(pickle.loads(pickle.dumps(copy)), call)(X),
                          getattr(copy, call)(X))


@pytest.mark.parametrize("method", ["auto", "span", "kpca", "hmm"])
def test_outliers_are_negative(method, sessions, new_sessions):
    detector = NoveltyDetector(method).fit(sessions[:100])
    X = [*new_sessions, *sessions[:20], "never seen"]
    accepted, scores = detector.model_.check(X), detector.model_.score(X)
    decisions = detector.decision_function(X)
    assert is_outlier_detector(detector) and np.isfinite(decisions).all()
    assert detector.predict(X).tolist() == np.where(accepted, 1, -1).tolist()
    assert np.array_equal(decisions > 0, accepted)
    for side in (accepted, ~accepted):
        assert (np.diff(decisions[side][np.argsort(scores[side])]) <= 0).all()


def test_grid_search_of_a_detector_in_a_pipeline():
    good = ["A" * n + "B" * n for n in range(1, 9)]
    X, y = [*good, "ABAB", "BBAA", "AAB"], [1] * 8 + [-1] * 3
    pipeline = make_pipeline(FunctionTransformer(np.char.lower), NoveltyDetector())
    kernels = ["parikh", "parikh+subsequence:2"]
    search = GridSearchCV(pipeline, {"noveltydetector__kernel": kernels}, scoring="roc_auc",
                          cv=[(np.arange(5), np.arange(5, 11))], refit=False).fit(X, y)
    assert search.best_params_ == {"noveltydetector__kernel": kernels[1]}
    assert search.best_score_ == 1


@pytest.mark.parametrize("motifs", [["acg", "gca"], ["acg", "gca", "tta"]])
def test_classifier(motifs):
    search = GridSearchCV(Classifier(), {"kernel": ["parikh", "spectrum:3"]}, cv=2)
    best = search.fit(*with_motifs(motifs, 120, 1)).best_estimator_
    X, y = with_motifs(motifs, 60, 2)
    assert is_classifier(best) and best.kernel == "spectrum:3" and best.score(X, y) > 0.9
    assert best.decision_function(X).shape == ((60,) if len(motifs) == 2 else (60, 3))
    assert np.isfinite(best.decision_function(["acgxacg"])).all()
    with pytest.raises(ValueError, match="two classes"):
        Classifier().fit(X, [1] * 60)


@pytest.mark.parametrize("normalize", [False, True])
def test_kernel_pca_equals_scikit_learns(normalize):
    X, _ = with_motifs(["ac", "gt", "ta"], 45, 1)
    new, _ = with_motifs(["ac", "cc"], 6, 2)
    kernel = {"kernel": "spectrum:2", "normalize": normalize}
    ours, theirs = KernelPCA(3, **kernel), decomposition.KernelPCA(3, kernel="precomputed")
    assert np.allclose(ours.fit_transform(X), theirs.fit_transform(langspan.gram(X, **kernel)))
    assert np.allclose(ours.transform(new), theirs.transform(langspan.gram(new, X, **kernel)))
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()


def test_kernel_pca_in_a_pipeline():
    pipeline = make_pipeline(KernelPCA(2, kernel="spectrum:3"), LogisticRegression())
    pipeline.fit(*with_motifs(["acg", "gca"], 60, 1))
    assert pipeline.score(*with_motifs(["acg", "gca"], 40, 2)) > 0.9
