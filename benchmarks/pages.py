"""Times every page, REST list and admin list with 1,000 records of each kind and with 100,000.

XUNJIAN_HOME=<an empty scratch folder> python -m benchmarks.pages
"""

import os
import sqlite3
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

import django

SIZES = (1_000, 100_000)
REPEATS = 7
SEARCHES = {
    "a common word": "q=主变",
    "a station": "q=菱塘",
    "three words": "q=菱塘 1号主变 漏油",
    "one character": "q=锈",
    "a word that no report has": "q=油漏",
    "an author": "q=user41",
    "open": "status=open",
    "overdue": "status=overdue",
    "a level and a type": "level=危急&defect_type=渗漏",
    "a word and a level": "q=主变&level=危急",
    "dates with no reports": "since=2001-01-01&until=2001-02-01",
    "page 3": "page=3",
}


def requests() -> Iterator[tuple[str, Callable[[], object]]]:
    from django.contrib import admin
    from django.contrib.auth.models import User
    from django.urls import reverse

    from assistant.models import Escalation, Report
    from benchmarks.pile import client_of

    admin.autodiscover()
    report, escalation = Report.objects.earliest("id"), Escalation.objects.earliest("id")
    conversation = report.message.conversation_id
    lists = ["/reports/", "/api/v1/reports/"]
    searches = [f"/reports/?{query}" for query in SEARCHES.values()]
    queues = ["/queue/", "/queue/?decided", "/api/v1/escalations/", "/dashboard/"]
    admin_lists = [
        reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for model in admin.site._registry
    ]
    admin_lists += [
        "/admin/assistant/event/?q=无此理由",
        "/admin/assistant/event/?q=user41",
        "/admin/assistant/event/?action__exact=dismiss",
        "/admin/assistant/assessment/?escalate__exact=1",
    ]
    visits = {
        "inspector": [
            *("/", "/history/", f"/chat/{conversation}/", "/audits/", "/status/"),
            *(f"/api/v1/conversations/{conversation}/{x}/" for x in ("drafts", "supervision")),
            *(report.get_absolute_url(), f"/api/v1/reports/{report.pk}/", *lists, *searches),
        ],
        "newcomer": ["/", *lists, searches[0]],
        "supervisor": [*queues, escalation.get_absolute_url()],
        "admin": [
            *lists,
            *searches,
            *queues,
            escalation.get_absolute_url(),
            "/admin/",
            *admin_lists,
        ],
    }
    for role, urls in visits.items():
        client = client_of(User.objects.get(username=role))
        for url in urls:
            yield f"{role} {url.replace(str(conversation), '…')}", partial(_get, client, url)
    client = client_of(report.author)
    for name in "reports/check", "reports":
        post = partial(client.post, f"/api/v1/{name}/", report.suggested, "application/json")
        yield f"inspector POST /api/v1/{name}/", post


def _get(client: Any, url: str) -> None:
    response = client.get(url, follow=True)
    assert response.status_code == 200, (url, response.status_code)


def use(database: str) -> None:
    from django.db import connection

    connection.close()
    connection.settings_dict["NAME"] = database


def compare(databases: list[str]) -> Iterator[tuple[str, float, float]]:
    """Milliseconds of this thread's CPU time, the database's included. The sites take turns."""
    sites = []
    for database in databases:
        use(database)
        sites.append(dict(requests()))

    def once(database: str, action: Callable[[], object]) -> float:
        use(database)
        start = time.thread_time()
        action()
        return (time.thread_time() - start) * 1000

    for name in sites[0]:
        actions = [site[name] for site in sites]
        turns = [list(map(once, databases, actions)) for _ in range(REPEATS)]
        yield name, *map(statistics.median, zip(*turns, strict=True))


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "assistant.settings"
    django.setup()
    from django.db import connection

    from assistant.bootstrap import prepare_site
    from benchmarks.pile import pile_up

    prepare_site()
    large = str(connection.settings_dict["NAME"])
    pile_up(SIZES[0])
    with closing(sqlite3.connect(small := f"{large}.small")) as copy:
        connection.connection.backup(copy)
    pile_up(SIZES[1])
    print("| request | 1,000 | 100,000 | ratio |\n| --- | --- | --- | --- |")
    for name, few, many in compare([small, large]):
        print(f"| {name} | {few:.0f} ms | {many:.0f} ms | {many / few:.1f} |")


if __name__ == "__main__":
    main()
