"""Loads a generated graph into each store, and times its queries as it grows.

XUNJIAN_HOME=<an empty scratch folder> NEO4J_URL=<an empty Neo4j> python -m benchmarks.graph_stores

The graph is shaped like a large site's, and its hubs grow with it. The yardstick is a query that
does not depend on the graph's size: its ratio shows how far other load has moved the others.
"""

import argparse
import os
import random
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import django

from benchmarks.bench import table, timed

EDGES_IN_A_PART = 2000
ASSETS_IN_A_PART = 100  # each has 4 edges, and 4 reports with 4 edges
PAGE, ASKED, WARMING = 20, 200, 3
TEAMS, PHENOMENA, KINDS, LEVELS = 20, 200, 10, 3


def part(number: int) -> Iterator[Any]:
    from knowledge.graph.shapes import Edge, Node

    chance = random.Random(number)

    def skewed(kind: str, count: int) -> Node:
        return Node(kind, str(int(count * chance.random() ** 3)))

    for id in range(number * ASSETS_IN_A_PART, (number + 1) * ASSETS_IN_A_PART):
        asset = Node("asset", str(id), f"asset {id}", {"code": f"A{id:07}", "voltage": "110kV"})
        kind, team = skewed("equipment", KINDS), id // 50 % TEAMS
        yield Edge(Node("station", str(id // 50)), "has_asset", asset, id)
        yield Edge(asset, "is_a", kind, id)
        yield Edge(asset, "of_model", Node("model", str(chance.randrange(id // 40 + 1))), id)
        yield Edge(asset, "made_by", skewed("maker", 30), id)
        for n in range(4 * id, 4 * id + 4):
            report = Node("report", str(n), f"#{n}", {"description": "x" * 40}, 100 + team, team)
            when = chance.randrange(2**24)
            yield Edge(asset, "has_defect", report, when)
            yield Edge(report, "reports", skewed("phenomenon", PHENOMENA), when)
            yield Edge(report, "concerns", kind, when)
            yield Edge(report, "rated", skewed("level", LEVELS), when)


def queries(store: Any, assets: int) -> dict[str, Callable[[], object]]:
    from knowledge.graph.shapes import Group, Viewer, node_id

    chance, admin = random.Random(assets), Viewer(sees_all=True)

    def any_of(kind: str, count: int) -> int:
        return node_id(f"{kind}:{chance.randrange(count)}")

    asset, level = partial(any_of, "asset", assets), partial(any_of, "level", LEVELS)

    def around(node: Callable[[], int], viewer: Any = admin) -> Callable[[], object]:
        def ask() -> None:
            assert store.neighbourhood(viewer, node(), PAGE)

        return ask

    def far_page() -> None:
        after = chance.randrange(2**22, 2**23) << 32
        assert store.neighbours(admin, level(), Group("rated", False), PAGE, after).next

    return {
        "yardstick": store.fingerprint,
        "neighbourhood of an asset": around(asset),
        "neighbourhood of a hub: a kind of equipment": around(partial(any_of, "equipment", KINDS)),
        "neighbourhood of a hub: a level": around(level),
        "the same, for one team of twenty": around(level, Viewer(1, (3,))),
        "a page from the middle of that hub": far_page,
        "an asset's history": lambda: store.history(admin, asset(), PAGE),
        "the same defects on its model": lambda: store.same_defects(admin, asset(), PAGE),
        "a path between two assets": lambda: store.path(admin, asset(), asset()),
    }


def medians(store: Any, assets: int) -> dict[str, float]:
    asked = queries(store, assets)
    for _ in range(WARMING + 1):  # only the last round counts: Java speeds up as it runs
        times: dict[str, list[float]] = {name: [] for name in asked}
        for turn in range(ASKED):
            for name, query in asked.items():
                if "path" not in name or turn % 10 == 0:
                    times[name].append(timed(query))
    return {name: statistics.median(each) * 1000 for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edges", type=int, nargs=2, default=(10_000, 1_000_000))
    sizes = parser.parse_args().edges
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "assistant.settings")
    django.setup()
    from assistant.bootstrap import prepare_site
    from knowledge.graph import stores
    from knowledge.graph.syncing import Part, sync
    from training.progress import progress_bar

    prepare_site()
    for store in filter(None, (stores.sql, stores.neo4j())):
        if store.stamps():
            parser.error(f"{store.name} is not empty")
        columns = []
        for size in sizes:
            count, start = size // EDGES_IN_A_PART, time.perf_counter()
            with progress_bar(f"Loading {size:,} edges into {store.name}") as bar:
                sync(store, {str(n): Part(1, partial(part, n)) for n in range(count)}, bar)
            seconds = time.perf_counter() - start
            columns.append(medians(store, count * ASSETS_IN_A_PART))
        small, large = columns
        rows = [
            [name, f"{small[name]:.2f}", f"{large[name]:.2f}", f"{large[name] / small[name]:.2f}"]
            for name in small
        ]
        header = ["median ms", *(f"{size:,} edges" for size in sizes), "ratio"]
        table(f"{store.name}, loaded in {seconds:.0f} s", header, rows)


if __name__ == "__main__":
    main()
