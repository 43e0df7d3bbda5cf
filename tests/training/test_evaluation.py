import numpy as np
import pytest

from classifiers.base import Labelled
from training.evaluation import interval, judge


def test_the_interval_is_about_two_standard_errors_either_way():
    low, high = interval(np.arange(1000) < 800)
    assert (low, high) == pytest.approx((0.8 - 0.0248, 0.8 + 0.0248), abs=0.003)


def test_precision_is_weighted_by_how_often_each_label_is_true():
    scores = judge(["a", "b"], np.eye(2)[[0, 0, 1, 1]], Labelled("wxyz", ["a", "a", "a", "b"]))
    assert scores["weighted_precision"] == 0.75 * 1 + 0.25 * 0.5
