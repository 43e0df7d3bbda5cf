"""Times the audit of a long log, and the report pages as reports pile up.

XUNJIAN_HOME=<an empty scratch folder> python -m benchmarks.records [audit] [reports]
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from uuid import uuid4

import django

from benchmarks.bench import timed

LOG_ROWS = 10_000
REPORT_COUNTS = (1_000, 100_000)
STATIONS = [
    f"{first}{second}变" for first in "青菱梅横澄芦尚茶临东" for second in "墩塘泾湖墟山港圩"
]


def median_ms(action: Callable[[], object]) -> str:
    return f"{statistics.median(timed(action) for _ in range(9)) * 1000:.0f} ms"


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


def time_reports() -> None:
    """The reports are all one defect, which is the worst case for finding related ones."""
    from django.contrib.auth.models import User
    from django.test import Client

    from assistant.models import Report

    client, conversation = Client(SERVER_NAME="localhost"), uuid4()
    client.force_login(User.objects.create_user(uuid4().hex))

    def post(url: str, body: Any) -> Any:
        return client.post(f"/api/v1/{url}", body, "application/json").json()

    text = "青墩变1号主变油箱漏油，每3秒一滴，油位正常"
    post("assessments/", {"text": text, "conversation": conversation})
    drafts = f"/api/v1/conversations/{conversation}/drafts/"
    form = client.get(drafts).json()[0]["form"]
    first = Report.objects.filter(pk=post("reports/", form)["id"]).values()[0]

    def copy(n: int) -> Report:
        station, status = STATIONS[n % len(STATIONS)], "closed" if n % 10 else "confirmed"
        place = {"station": station, "station_key": station, "client_id": uuid4().hex}
        state = {"id": None, "status": status, "confirmed_at": first["found_at"]}
        return Report(**first | place | state)

    for count in REPORT_COUNTS:
        Report.objects.bulk_create(map(copy, range(Report.objects.count(), count)), 2000)
        pages = "/reports/", "/reports/?q=菱塘", f"/reports/{first['id']}/", drafts
        for name, url in zip(("list", "search", "report", "drafts"), pages, strict=True):
            print(f"{count} reports, {name}: {median_ms(lambda u=url: client.get(u))}")
        print(f"{count} reports, submit: {median_ms(lambda: post('reports/', form))}")
        seconds = timed(lambda: client.get("/api/v1/reports/export/?status=open"))
        print(f"{count} reports, export of the open tenth: {seconds:.2f} s")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "assistant.settings"
    django.setup()
    from assistant.bootstrap import prepare_site

    prepare_site()
    for name in sys.argv[1:] or ["audit", "reports"]:
        {"audit": time_audit, "reports": time_reports}[name]()


if __name__ == "__main__":
    main()
