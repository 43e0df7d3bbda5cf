"""The cascade of small neuro-fuzzy networks, one for each label."""
