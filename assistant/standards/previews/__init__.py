"""Which past answers the draft would alter."""
