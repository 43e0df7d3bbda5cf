"""The knowledge-augmented ERNIE-CNN for risk levels."""
