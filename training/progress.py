"""Progress on standard error: a bar on a terminal, and an occasional line in a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from classifiers.base import Progress


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    is_terminal = sys.stderr.isatty()
    layout = "{desc}: {percentage:3.0f}% " + ("|{bar}| " * is_terminal) + "[{elapsed}<{remaining}]"
    layout += "\n" * (not is_terminal)
    interval = 0.2 if is_terminal else 10
    with tqdm(
        desc=title,
        total=1,
        bar_format=layout,
        mininterval=interval,
        maxinterval=60,
        delay=1,
        leave=False,
    ) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance
