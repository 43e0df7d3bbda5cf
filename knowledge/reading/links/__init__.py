"""From a symptom in the text to the subjects of the standards."""
