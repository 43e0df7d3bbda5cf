"""How likely a clause is to be used, judging by its form, before any note is filed under it."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from classifiers.ranking import PHRASE

LONG_PHRASES, LARGE_TYPE, LATE = -0.5, -0.6, -1.3  # weights in the log odds
EARLY = 15  # so many rows at the top count much alike
SCATTERED = 1.25  # runs of rows to a section


def log_odds(clauses: Sequence[Mapping[str, str]]) -> list[float]:
    """For the clauses of one standard. The odds average one, so that no standard is favoured."""
    found = list(_log_odds(clauses))
    mean = math.log(sum(map(math.exp, found)) / len(found))
    return [each - mean for each in found]


def _log_odds(clauses: Sequence[Mapping[str, str]]) -> Iterator[float]:
    places = [(clause["label"], clause["section"]) for clause in clauses]
    types, sections = Counter(label for label, _section in places), set(places)
    # Rows that are not grouped by section were sorted by something else: the usual ones first.
    is_ranked = sum(1 for _run in groupby(places)) > SCATTERED * len(sections)
    # A regulation's labels are only its chapters, and its smallest are its preface and its end.
    has_types = not all(section.startswith(label) for label, section in sections)
    for row, clause in enumerate(clauses):
        # A list of things to check covers more than one long requirement does.
        phrases = PHRASE.findall(clause["text"])
        length = (len(clause["section"]) + len(clause["text"]) + 1) / max(len(phrases), 1)
        yield (
            LONG_PHRASES * math.log(max(length, 8))
            + has_types * LARGE_TYPE * math.log(types[clause["label"]])
            + is_ranked * LATE * math.log(EARLY + row)
        )
