"""Times editing, publishing and the preview, and counts what the quick preview misses.

XUNJIAN_HOME=<an empty scratch folder> python -m benchmarks.editing CASES [misses] [preview] [sizes]
"""

import csv
import io
import json
import os
import random
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import django

from benchmarks.bench import cpu_timed, quietly
from benchmarks.records import STATIONS

ANSWERS = (1_000, 100_000)
ROWS = (100, 2_000, 20_000)
DRAFTS, EDITS = 20, 6


def show(name: str, action: Callable[[], object]) -> None:
    print(f"{name}: {cpu_timed(action):.2f} s of CPU", flush=True)


@cache
def answered() -> list[tuple[tuple[str, ...], Any]]:
    """Each conversation of the cases as it ends, with its reply."""
    from assistant.replies.standards import compose
    from knowledge.reading.dialogue import Move, resume
    from knowledge.store import current_pack

    cases = map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines())
    topics = [resume(current_pack(), case["turns"]) for case in cases]
    return [(topic.messages, compose(topic, Move.REPORT)) for topic in topics]


def regrade(row_id: str, **cells: str) -> None:
    from knowledge.editing import criteria, drafts

    row = drafts.entries().get(("defect_grading", row_id))
    cells["grade"] = "一般" if row["grade"] == "危急" else "危急"
    after = criteria.revised("defect_grading", row, cells, False)
    criteria.save("defect_grading", row, after, "benchmark")


def count_misses() -> None:
    """Rows that replies cite are regraded, deleted, or moved to another phenomenon or equipment."""
    from assistant.standards.previews.reach import Reach
    from assistant.standards.previews.replaying import outcomes
    from knowledge.editing import criteria, drafts
    from knowledge.store import current_pack

    pack, chance = current_pack(), random.Random(0)
    cited = sorted(
        {c["id"] for _, reply in answered() for f in reply["findings"] for c in f["clauses"]}
    )
    rows = [row for row in map(pack.criteria.get, cited) if row.kind == "defect"]
    before = [outcomes(pack, messages) for messages, _ in answered()]
    for _ in range(DRAFTS):
        gone, *edited = chance.sample(rows, EDITS)
        criteria.remove([("defect_grading", gone.id)], "benchmark")
        for row in edited:
            moved = chance.sample(["phenomenon", "equipment"], chance.randint(0, 1))
            regrade(row.id, **{name: getattr(chance.choice(rows), name) for name in moved})
        draft = drafts.pack()
        reach, picked, altered = Reach(pack, draft), set(), set()
        for (messages, reply), was in zip(answered(), before, strict=True):
            if reach.touches("\n".join(messages), reply["marks"]):
                picked.add(messages)
            if outcomes(draft, messages) != was:
                altered.add(messages)
        print(f"picked {len(picked)} of {len(before)}; altered {len(altered)};", end=" ")
        print(f"missed {sorted(altered - picked)}", flush=True)
        drafts.take_back(drafts.approved(), "benchmark")


def time_preview() -> None:
    """The cases over and over, made distinct by a station and a number put before each."""
    from django.contrib.auth.models import User

    from assistant.models import Assessment, Message
    from assistant.standards.previews import replaying

    conversation = User.objects.get_or_create(username="benchmark")[0].conversations.create()
    regrade("D0691")
    for count in ANSWERS:
        for start in range(Assessment.objects.count(), count, 1000):
            made = []
            for n in range(start, start + 1000):
                (first, *rest), reply = answered()[n % len(answered())]
                topic = [f"{STATIONS[n % len(STATIONS)]}第{n}条：{first}", *rest]
                fields = {"seq": n, "client_id": n, "text": topic[-1], "in_chat": True, "due": ""}
                message = Message(conversation=conversation, **fields)
                made.append(Assessment(message=message, topic=topic, reply=reply, escalate=False))
            Message.objects.bulk_create(each.message for each in made)
            Assessment.objects.bulk_create(made)
        preview = replaying.queue(is_thorough=False)
        show(f"preview on {count} answers", lambda p=preview: replaying.run(p, quietly))
        preview.refresh_from_db()
        print(f"  read {preview.total} again; {preview.shifts.count()} altered")


def time_sizes() -> None:
    """The starter's rows again, on made-up kinds of equipment."""
    from django.contrib.auth.models import User
    from django.test import Client

    from knowledge import store
    from knowledge.editing import publishing
    from knowledge.editing.exchange.packs import export_pack, import_pack
    from knowledge.editing.standards import importing

    client, rows = Client(SERVER_NAME="localhost"), store.current_pack().content["defect_grading"]
    client.force_login(User.objects.get_or_create(username="editor", is_staff=True)[0])
    first = store.current_name()
    for count in ROWS:
        table = io.StringIO()
        writer = csv.DictWriter(table, list(rows[0]))
        writer.writeheader()
        for n in range(count):
            row, copy = rows[n % len(rows)], "甲乙丙丁戊己庚辛壬癸"[n // len(rows)]
            writer.writerow(row | {"id": "", "equipment": f"{copy}型{row['equipment']}"})
        data, name = table.getvalue().encode(), f"{count} rows"
        show(f"{name}, read", lambda d=data: importing.import_standard(d, "t.csv", "T", ""))
        show(f"{name}, review page", lambda: client.get("/admin/knowledge/standard/review/"))
        show(f"{name}, approve", lambda: importing.accept_clean("T", ""))
        show(f"{name}, draft page", lambda: client.get("/admin/knowledge/standard/draft/"))
        show(f"{name}, publish", lambda: publishing.publish(""))
        show(f"{name}, load in another process", store.current_pack)
        for page in "", "criteria/?q=油", "terms/", "bands/":
            show(f"{name}, /{page}", lambda p=page: client.get(f"/admin/knowledge/standard/{p}"))
        show(f"{name}, edit a row", lambda: regrade("D0692"))
        show(f"{name}, export", lambda: export_pack(store.current_name()))
    show("import a pack", lambda: import_pack(export_pack(first), "pack", ""))


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "assistant.settings"
    django.setup()
    from assistant.bootstrap import prepare_site

    prepare_site()
    sections = {"misses": count_misses, "preview": time_preview, "sizes": time_sizes}
    for name in sys.argv[2:] or sections:
        sections[name]()


if __name__ == "__main__":
    main()
