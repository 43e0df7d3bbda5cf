"""Scores a trained site's models, alone, on the cases that have one defect.

XUNJIAN_HOME=<a site, after `xunjian train`> python benchmarks/models_on_cases.py CASES.jsonl
"""

import argparse
import json
import os
from pathlib import Path

import django


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    lines = parser.parse_args().cases.read_text(encoding="utf-8").splitlines()
    os.environ["DJANGO_SETTINGS_MODULE"] = "assistant.settings"
    django.setup()
    from classifiers.base import Labelled
    from knowledge.store import current_pack
    from training.evaluation import score
    from training.models import Task
    from training.versions import served

    pack = current_pack()
    type_of = {row.id: pack.type_of(s) for s in pack.subjects for row in s.criteria}
    cases = [c for c in map(json.loads, lines) if c["kind"] == "defect"]
    cases = [c for c in cases if len(c.get("findings", [])) == 1]
    labelled = {
        Task.DEFECT_TYPE: [(c, type_of[c["findings"][0]["row"]]) for c in cases],
        Task.DEFECT_LEVEL: [(c, c["levels"][0]) for c in cases if len(c["levels"]) == 1],
    }
    for task, pairs in labelled.items():
        test = Labelled(["\n".join(c["turns"]) for c, _ in pairs], [label for _, label in pairs])
        print(task, f"({len(test)} cases)", score(served(pack, task).model, test))


if __name__ == "__main__":
    main()
