"""Examples, training runs, evaluation and model versions."""
