"""A new site's models on the cases, though they learn from generated examples alone."""

from collections.abc import Iterator
from typing import Any

from benchmarks.bench import Bench, table
from benchmarks.site import trained_site
from classifiers.base import Labelled
from training.evaluation import score


def run(bench: Bench) -> None:
    trained_site(bench)
    header = ["task", "cases", "accuracy", "95% interval", "calibration error", "abstained"]
    table("A new site's models alone, on the cases", header, _on_cases(bench.cases()))


def _on_cases(cases: list[dict[str, Any]]) -> Iterator[list[str]]:
    from knowledge.store import current_pack
    from training.models import Task
    from training.versions import served

    pack = current_pack()
    type_of = {row.id: pack.type_of(s) for s in pack.subjects for row in s.criteria}
    cases = [c for c in cases if c["kind"] == "defect" and len(c.get("findings", [])) == 1]
    labelled = {
        Task.DEFECT_TYPE: [(c, type_of[c["findings"][0]["row"]]) for c in cases],
        Task.DEFECT_LEVEL: [(c, c["levels"][0]) for c in cases if len(c["levels"]) == 1],
    }
    for task, pairs in labelled.items():
        test = Labelled(["\n".join(c["turns"]) for c, _ in pairs], [label for _, label in pairs])
        cells = (
            "{accuracy:.1%}|{accuracy_low:.1%} to {accuracy_high:.1%}|"
            "{calibration_error:.3f}|{abstained:.0%}"
        ).format(**score(served(pack, task).model, test))
        yield [task, str(len(test)), *cells.split("|")]
