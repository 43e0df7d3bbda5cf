"""What a retrain serves: a blend of the fast models, and an encoder for their doubts."""
