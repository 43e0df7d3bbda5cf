"""Pretrained encoders: finding one, exporting it, and running it without torch."""
