import numpy as np
import pytest

from classifiers.calibration import calibrate, calibration_error, softmax


def test_recovers_the_temperature_of_overconfident_logits():
    chance = np.random.default_rng(0)
    logits = chance.normal(size=(4000, 3)) * 2
    targets = np.array([chance.choice(3, p=row) for row in softmax(logits)])
    assert calibrate(logits * 3, targets) == pytest.approx(3, rel=0.1)


def test_a_few_right_answers_do_not_buy_certainty():
    logits = np.eye(3) * 5
    temperature = calibrate(logits, np.arange(3))
    assert softmax(logits, temperature).max() == pytest.approx(0.8, abs=0.02)


def test_calibration_error_is_the_gap_between_confidence_and_accuracy():
    right = np.array([True, False] * 5)
    assert calibration_error(np.full(10, 0.9), right) == pytest.approx(0.4)
