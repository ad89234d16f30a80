"""Estimators for scikit-learn. `X` is a list, array or Series of texts or of lists of tokens."""

from typing import Any, Mapping, Optional

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, OutlierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from . import InputError, learn
from ._strings import Data, guess_tokens, items_of

__all__ = ["Classifier", "KernelPCA", "NoveltyDetector"]

Reals = NDArray[np.float64]


class _OnStrings(BaseEstimator):  # type: ignore[misc]
    def _more_tags(self) -> dict[str, Any]:
        return {"X_types": ["string"]}

    def __sklearn_tags__(self) -> Any:  # replaces _more_tags from scikit-learn 1.6
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags


class NoveltyDetector(OutlierMixin, _OnStrings):  # type: ignore[misc]
    """Learns from good strings. Like `OneClassSVM`, it predicts +1 for an inlier, which is a string
    that the model accepts, and -1 for an outlier, and its scores are lower for stranger strings.

    The parameters are those of `langspan.learn`; `options` holds any others.
    After `fit`, `model_` is the `langspan.Model`.
    """

    def __init__(self, method: Optional[str] = None, kernel: Optional[str] = None, *,
                 false_reject: Optional[float] = None, noise: Optional[float] = None,
                 tokens: Optional[str] = None, options: Optional[Mapping[str, Any]] = None) -> None:
        self.method = method
        self.kernel = kernel
        self.false_reject = false_reject
        self.noise = noise
        self.tokens = tokens
        self.options = options

    def fit(self, X: Data, y: object = None) -> "NoveltyDetector":
        """`y` is ignored."""
        self.model_ = learn(X, self.method, self.kernel, false_reject=self.false_reject,
                            noise=self.noise, tokens=self.tokens, **(self.options or {}))
        self.offset_ = 0.0
        return self

    def predict(self, X: Data) -> NDArray[np.int_]:
        check_is_fitted(self)
        return np.where(self.model_.check(X), 1, -1)

    def score_samples(self, X: Data) -> Reals:
        """Finite, positive for inliers, and among inliers or outliers in the model's own order."""
        check_is_fitted(self)
        strangeness = np.exp(np.arcsinh(np.clip(self.model_.score(X), -1e30, 1e30)))
        return np.where(self.model_.check(X), 1 / strangeness, -strangeness)

    def decision_function(self, X: Data) -> Reals:
        """Negative for outliers."""
        return self.score_samples(X) - self.offset_


class Classifier(ClassifierMixin, _OnStrings):  # type: ignore[misc]
    """A half-space in the kernel's features for each class against the rest, or one for two
    classes. The parameters are those of the method "half-space"; `options` holds any others.

    After `fit`, `classes_` has the labels and `models_` the half-spaces.
    """

    def __init__(self, kernel: Optional[str] = None, *, tokens: Optional[str] = None,
                 options: Optional[Mapping[str, Any]] = None) -> None:
        self.kernel = kernel
        self.tokens = tokens
        self.options = options

    def fit(self, X: Data, y: Any) -> "Classifier":
        strings = items_of(X)
        y = column_or_1d(y, warn=True)
        check_consistent_length(strings, y)
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise InputError(f"a classifier needs two classes or more, and y has {len(classes)}")

        tokens = self.tokens or guess_tokens(strings)
        self.models_ = [
            learn([strings[i] for i in np.flatnonzero(labels == label)], "half-space", self.kernel,
                  negative=[strings[i] for i in np.flatnonzero(labels != label)],
                  tokens=tokens, **(self.options or {}))
            for label in ([1] if len(classes) == 2 else range(len(classes)))]
        self.classes_ = classes
        return self

    def decision_function(self, X: Data) -> Reals:
        """A column of margins for each class. For two, one margin, positive for `classes_[1]`."""
        check_is_fitted(self)
        margins = -np.column_stack([model.score(X) for model in self.models_])
        return margins[:, 0] if len(self.models_) == 1 else margins

    def predict(self, X: Data) -> NDArray[Any]:
        margins = self.decision_function(X)
        best = margins.argmax(axis=1) if margins.ndim == 2 else (margins > 0).astype(int)
        return np.asarray(self.classes_[best])


class KernelPCA(TransformerMixin, _OnStrings):  # type: ignore[misc]
    """The coordinates of strings along the principal components of a kernel. They equal those of
    scikit-learn's `KernelPCA` on the Gram matrix, signs included: along each component, the
    training string that lies farthest out is positive.

    After `fit`, `model_` is the `langspan.Model`. `n_components_` is less than `n_components`
    if the training strings span no more.
    """

    def __init__(self, n_components: Optional[int] = None, *, kernel: Optional[str] = None,
                 normalize: bool = False, tokens: Optional[str] = None) -> None:
        self.n_components = n_components
        self.kernel = kernel
        self.normalize = normalize
        self.tokens = tokens

    def fit(self, X: Data, y: object = None) -> "KernelPCA":
        """`y` is ignored."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Data, y: object = None) -> Reals:
        self.model_ = learn(X, "kpca", self.kernel, components=self.n_components,
                            normalize=self.normalize, tokens=self.tokens)
        points = self.model_.project(X)
        self.n_components_ = points.shape[1]
        farthest = points[np.abs(points).argmax(axis=0), np.arange(self.n_components_)]
        self.signs_: Reals = np.where(farthest < 0, -1.0, 1.0)
        return points * self.signs_

    def transform(self, X: Data) -> Reals:
        check_is_fitted(self)
        return self.model_.project(X) * self.signs_

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        check_is_fitted(self)
        return np.array([f"kernelpca{i}" for i in range(self.n_components_)], dtype=object)
