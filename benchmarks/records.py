"""Times the audit of a long log.

XUNJIAN_HOME=<an empty scratch folder> python -m benchmarks.records
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import django

LOG_ROWS = 10_000
STATIONS = [
    f"{first}{second}变" for first in "青菱梅横澄芦尚茶临东" for second in "墩塘泾湖墟山港圩"
]


def time_audit() -> None:
    """Every description is different, and generated from the pack."""
    from knowledge.files.spreadsheets import Line, Sheet, write_xlsx
    from knowledge.store import current_pack
    from training.generation import generate

    levels = {each.text: each.criterion.level for each in generate(current_pack(), "defect", 6)}
    texts = random.Random(0).sample(sorted(levels), LOG_ROWS)
    rows = [Line([n, STATIONS[n % len(STATIONS)], t, levels[t]]) for n, t in enumerate(texts)]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log.xlsx")
        with log.open("wb") as file:
            header = Line(["序号", "变电站", "缺陷描述", "缺陷等级"])
            write_xlsx(file, [Sheet("", [20] * 4, [header, *rows])])
        assess = [sys.executable, "-m", "assistant.cli", "assess"]
        subprocess.run([*assess, texts[0]], check=True, capture_output=True)  # trains a model
        for options in ["--output", Path(folder, "audited.xlsx")], ["--json"]:
            start = time.perf_counter()
            audit = subprocess.Popen([*assess, "--file", log, *options], stdout=subprocess.DEVNULL)
            used = os.wait4(audit.pid, 0)[2]
            print(
                f"{LOG_ROWS} rows, {options[0]}: {time.perf_counter() - start:.1f} s, "
                f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss // 1024} MB"
            )


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "assistant.settings"
    django.setup()
    from assistant.bootstrap import prepare_site

    prepare_site()
    time_audit()


if __name__ == "__main__":
    main()
