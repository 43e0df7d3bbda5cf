"""Loads a generated graph into each store, and times its queries at two sizes.

XUNJIAN_HOME=<an empty scratch folder> python -m benchmarks.graph_stores [sql] [neo4j]

The graph is shaped like a large site's, and its hubs grow with it. SQLite runs in this process, so
its queries are timed in CPU time. Each size has a Neo4j of its own, and the two are asked in turn,
so that other load and Java's warming up touch both alike.
"""

import argparse
import os
import random
import statistics
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import django

from benchmarks.bench import cpu_timed, table, timed

EDGES_IN_A_PART = 2000
ASSETS_IN_A_PART = 100  # each has 4 edges, and 4 reports with 4 edges
PAGE, ASKED = 20, 100
SERVER = Path(__file__).parents[1] / "deploy" / "neo4j.sh"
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
        "neighbourhood of an asset": around(asset),
        "neighbourhood of a hub: a kind of equipment": around(partial(any_of, "equipment", KINDS)),
        "neighbourhood of a hub: a level": around(level),
        "the same, for one team of twenty": around(level, Viewer(1, (3,))),
        "a page from the middle of that hub": far_page,
        "an asset's history": lambda: store.history(admin, asset(), PAGE),
        "the same defects on its model": lambda: store.same_defects(admin, asset(), PAGE),
        "a path between two assets": lambda: store.path(admin, asset(), asset()),
    }


def load(store: Any, edges: int) -> dict[str, Callable[[], object]]:
    from knowledge.graph.syncing import Part, sync
    from training.progress import progress_bar

    count = edges // EDGES_IN_A_PART
    with progress_bar(f"Loading {edges:,} edges into {store.name}") as bar:
        seconds = timed(sync, store, {str(n): Part(1, partial(part, n)) for n in range(count)}, bar)
    print(f"{store.name} loaded {edges:,} edges in {seconds:.0f} s.\n", flush=True)
    return queries(store, count * ASSETS_IN_A_PART)


def medians(graphs: list[dict], timer: Callable[..., float], rounds: int) -> list[dict[str, float]]:
    """Of the last round."""
    for _ in range(rounds):
        times = [defaultdict(list) for _ in graphs]
        for turn, name in product(range(ASKED), graphs[0]):
            for asked, own in zip(graphs, times, strict=True):
                if "path" not in name or turn % 5 == 0:
                    own[name].append(timer(asked[name]))
    return [{name: statistics.median(each) for name, each in own.items()} for own in times]


@contextmanager
def neo4j(port: int) -> Iterator[Any]:
    from knowledge.graph.stores import FOR_SYNCING
    from knowledge.graph.stores.cypher import Neo4jStore

    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([SERVER, folder, str(port)], stdout=subprocess.PIPE, text=True) as server,
        closing(Neo4jStore(f"bolt://127.0.0.1:{port}", FOR_SYNCING)) as store,
    ):
        try:
            if not any("Started." in line for line in server.stdout):
                raise SystemExit("Neo4j did not start")
            yield store
        finally:
            server.terminate()


def show(name: str, sizes: list[int], small: dict[str, float], large: dict[str, float]) -> None:
    rows = [
        [query, f"{a * 1000:.1f}", f"{b * 1000:.1f}", f"{b / a:.2f}"]
        for (query, a), b in zip(small.items(), large.values(), strict=True)
    ]
    table(name, ["median ms", *(f"{size:,} edges" for size in sizes), "ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stores", nargs="*", default=("sql", "neo4j"))
    parser.add_argument("--edges", type=int, nargs=2, default=(10_000, 1_000_000))
    parser.add_argument("--ports", type=int, nargs=2, default=(17687, 17688))
    given = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "assistant.settings")
    django.setup()
    from django.db import connection

    from assistant.bootstrap import prepare_site
    from knowledge.graph.stores import sql

    if "sql" in given.stores:
        prepare_site()
        if sql.stamps():
            parser.error("this site has a graph already")
        timer = cpu_timed if connection.vendor == "sqlite" else timed
        columns = [medians([load(sql, size)], timer, 1)[0] for size in given.edges]
        show(connection.display_name, given.edges, *columns)
    if "neo4j" in given.stores:
        with neo4j(given.ports[0]) as small, neo4j(given.ports[1]) as large:
            graphs = [*map(load, (small, large), given.edges)]
            show("Neo4j", given.edges, *medians(graphs, timed, 3))


if __name__ == "__main__":
    main()
