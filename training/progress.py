"""Progress on standard error: a bar on a terminal, and an occasional line in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from classifiers.base import Progress

SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    layout = "{desc}: {percentage:3.0f}% |{bar}| {elapsed}<{remaining}"
    last_line = time.monotonic()
    with tqdm(desc=title, total=1, bar_format=layout, leave=False, disable=None) as bar:

        def advance(done: int, total: int) -> None:
            nonlocal last_line
            if not bar.disable:
                bar.total = total
                bar.update(done - bar.n)
            elif time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
                last_line = time.monotonic()
                sys.stderr.write(f"{title}: {done / total:.0%}\n")

        yield advance
