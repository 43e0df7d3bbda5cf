"""A run's results, shaped for its page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from knowledge.english.naming import named
from knowledge.pack import Pack
from training.models import Run
from training.shelf import result_of

MOST_CHANGED = 300
MOST_IN_MATRIX = 25  # labels, the commonest

Namer = Callable[[str], str]


def stage(run: Run) -> str:
    """When this changes, the page has more to show."""
    return f"{run.status} {run.dataset}"


def shown(pack: Pack, run: Run) -> dict[str, Any]:
    result, name = result_of(run), partial(named, pack)
    parts = [_part(kind, part, name) for kind, part in result.get("parts", {}).items()]
    kinds = {"learned": _("训练"), "real": _("测试"), "generated": _("测试（生成）")}
    changed = [
        (kinds[kind], text, name(label), (name(was), was == label), (name(now), now == label))
        for kind, text, label, was, now in result.get("changed", [])
    ]
    return {
        "parts": parts,
        "real_alone": result.get("real_alone"),
        "changed": changed[:MOST_CHANGED],
        "changed_count": len(changed),
        "thin": [(name(label), count) for label, count in run.checks.get("thin", {}).items()],
        "charts": {
            "stage": stage(run),
            "curves": run.curves,
            "parts": {part["kind"]: part["charts"] for part in parts},
        },
    }


def _part(kind: str, part: dict[str, Any], name: Namer) -> dict[str, Any]:
    titles = {"candidate": _("本次模型"), "serving": _("对照模型")}
    sides = {title: part[side] for side, title in titles.items() if part[side]}
    rows = {label: s["rows"] for side in sides.values() for label, s in side["classes"].items()}
    order = sorted(rows, key=lambda label: (-rows[label], label))
    return part | {
        "kind": kind,
        "sides": sides,
        "classes": [
            (name(label), rows[label], [side["classes"].get(label) for side in sides.values()])
            for label in order
        ],
        "matrices": {
            title: _matrix(side, order[:MOST_IN_MATRIX], name) for title, side in sides.items()
        },
        "charts": {
            "calibration": {title: side["calibration"] for title, side in sides.items()},
            "map": [
                (x, y, text, name(truth), name(said)) for x, y, text, truth, said in part["map"]
            ],
        },
    }


def _matrix(side: dict[str, Any], order: list[str], name: Namer) -> list[Any]:
    """For each true label, the count of each answer and its percentage of the row."""
    counts = {(truth, said): count for truth, said, count in side["confusion"]}
    matrix = []
    for truth in order:
        row = [counts.get((truth, said), 0) for said in order]
        matrix.append((name(truth), [(count, 100 * count // (sum(row) or 1)) for count in row]))
    return matrix
