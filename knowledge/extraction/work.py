"""Work that another process does: asking for it, and keeping its record true."""

from collections.abc import Iterator
from contextlib import contextmanager

from classifiers.base import Progress
from knowledge import background
from knowledge.extraction.models import Document, Training, Work


def start(command: str) -> None:
    background.start(command, "--queued", "--background")


@contextmanager
def doing(work: Document | Training, also: Progress) -> Iterator[Progress]:
    """Work that is queued again meanwhile stays queued."""
    row = type(work).objects.filter(pk=work.pk)
    row.update(state=Work.State.RUNNING, percent=0, error="")
    running, shown = row.filter(state=Work.State.RUNNING), 0

    def progress(done: int, total: int) -> None:
        nonlocal shown
        also(done, total)
        if (percent := 100 * done // total) > shown:
            shown = percent
            running.update(percent=percent)

    try:
        yield progress
    except BaseException as error:
        running.update(
            state=Work.State.FAILED, error=str(error) if isinstance(error, Exception) else ""
        )
        raise
    running.update(state=Work.State.DONE, percent=100)
