from training.models.examples import Example, Proposal, Upload
from training.models.labels import Label, LabelChange, LabelSet, Task, WordWeight
from training.models.runs import Promotion, Run

__all__ = [
    "Example",
    "Label",
    "LabelChange",
    "LabelSet",
    "Promotion",
    "Proposal",
    "Run",
    "Task",
    "Upload",
    "WordWeight",
]
