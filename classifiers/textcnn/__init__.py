"""Kim's convolutional network for sentences."""
