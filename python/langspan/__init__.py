"""Learns a language from good examples, says what it learned, and checks new strings exactly.

>>> model = langspan.learn(["ab", "aabb", "aaabbb"], kernel="parikh+subsequence:2")
>>> model.check(["aaaabbbb", "abab"])
array([ True, False])

The estimators for scikit-learn are in `langspan.sklearn`.
"""

from ._core import Error, InputError, LimitError
from ._core import version as __version__
from ._functions import gram, learn, load, merge, methods, set_thread_count
from ._model import Model, Rejected, Rejection, Rule
from ._progress import set_progress

__all__ = ["Error", "InputError", "LimitError", "Model", "Rejected", "Rejection", "Rule",
           "__version__", "gram", "learn", "load", "merge", "methods", "set_progress",
           "set_thread_count"]
