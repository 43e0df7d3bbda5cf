"""When two texts count as one, and on which side of the split a text falls."""

import hashlib
import re

from classifiers.text import normalise
from training.models import Example

TEST_ONE_IN = 5


def fingerprint(text: str) -> str:
    """Equal for texts that differ only in spacing, width, case or script."""
    return _digest("".join(normalise(text).text.split()))


def family(text: str) -> str:
    """Equal also for texts that differ in punctuation, or in a numbered name such as 1号."""
    return _digest(re.sub(r"\d+\s*[号#]|#\d+|(?<!\d)[\W_]|[\W_](?!\d)", "", normalise(text).text))


def part_for(text: str) -> str:
    """The text alone decides, so it falls on the same side on every site and at every import."""
    return Example.Part.TRAIN if int(family(text), 16) % TEST_ONE_IN else Example.Part.TEST


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
