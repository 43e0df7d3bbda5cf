"""How many criteria in prose are read as the starter pack's conditions that they reword."""

import csv
import sys
from collections import Counter
from pathlib import Path

import django
from django.conf import settings

from benchmarks.bench import Bench, cpu_timed, table
from knowledge.conditions import Condition
from knowledge.importing.additions import extended
from knowledge.importing.prose import Setting, read_condition
from knowledge.pack import STARTER, Pack, read_folder

SETS = Path(__file__).with_name("criteria")
QUESTION = "a question"
OUTCOMES = {
    (True, False): "right",
    (True, True): "right, flagged",
    (False, True): "wrong, flagged",
    (False, False): "wrong, no flag",
}
COLUMNS = [*OUTCOMES.values(), QUESTION]


def run(_bench: Bench | None = None) -> None:
    if not settings.configured:
        settings.configure()
        django.setup()
    pack = Pack(read_folder(STARTER))
    rows = []
    for path in sorted(SETS.glob("*.csv")):
        with path.open(encoding="utf-8") as file:
            cases = list(csv.DictReader(file))
        for in_row in (True, False):
            counts: Counter[str] = Counter()
            seconds = cpu_timed(counts.update, (outcome(pack, case, in_row) for case in cases))
            figures = [counts[name] for name in COLUMNS]
            speed = f"{1000 * seconds / len(cases):.1f}"
            rows.append([path.stem, "yes" if in_row else "no", len(cases), *figures, speed])
    table("Criteria in prose", ["set", "in its row", "criteria", *COLUMNS, "ms each"], rows)


def outcome(pack: Pack, case: dict[str, str], in_row: bool) -> str:
    row = pack.criteria[case["id"]]
    setting = Setting(row.equipment, row.component, row.part, row.phenomenon)
    parsed = read_condition(pack, case["prose"], setting if in_row else Setting())
    units = (
        Pack(extended(pack.content, parsed.needs)).units
        if "language" in parsed.needs
        else pack.units
    )
    is_right = _gist(Condition.parse(parsed.when, units)) == _gist(row.condition)
    name = QUESTION if parsed.is_question else OUTCOMES[is_right, bool(parsed.flags)]
    if (in_row and name != OUTCOMES[True, False]) or name == OUTCOMES[False, False]:
        read = "" if parsed.is_question else parsed.when
        print(name, *case.values(), "→", read, *parsed.flags, file=sys.stderr)
    return name


def _gist(condition: Condition) -> set[frozenset[tuple[str, str, object]]]:
    return {
        frozenset((t.fact, t.op, t.written if t.number is None else t.number) for t in terms)
        for terms in condition.alternatives
    }


if __name__ == "__main__":
    run()
