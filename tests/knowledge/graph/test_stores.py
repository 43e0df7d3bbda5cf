"""The contract: every test here runs on both stores."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import pytest
from django.db import connection

from knowledge.graph.shapes import Edge, Group, Kind, Node, Relation, Viewer
from knowledge.graph.stores import FOR_SYNCING, sql
from knowledge.graph.stores.base import LONGEST_PATH, START, Unavailable
from knowledge.graph.stores.cypher import Neo4jStore
from knowledge.graph.syncing import Part, sync

ALL = Viewer(sees_all=True)
TANK, LEAK, RUST = Node("part", "油箱"), Node("phenomenon", "渗漏油"), Node("phenomenon", "锈蚀")
LEAKS, RUSTS = Edge(TANK, "shows", LEAK, 1, "D1 D2"), Edge(TANK, "shows", RUST, 2)


@pytest.fixture(params=["sql", "neo4j"])
def store(request, transactional_db):
    if request.param == "sql":
        yield sql
    else:
        store = Neo4jStore(request.getfixturevalue("neo4j_url"), FOR_SYNCING)
        yield store
        store.close()


def around(store, node, viewer=ALL):
    pages = store.neighbourhood(viewer, node.id, 100).values()
    return [edge for page in pages for edge in page.edges]


def pages_of(read):
    pages, after = [], START
    while after is not None:
        edges, after = read(after)
        pages.append(edges)
    return pages


def report(number, author=1, team=1):
    return Node("report", str(number), f"#{number}", {"level": "严重"}, author, team)


def asset(number):
    return Node("asset", str(number), f"{number}号主变")


def test_an_empty_store_answers_with_nothing(store):
    assert (store.stamps(), store.fingerprint(), store.node(ALL, TANK.id)) == ({}, 0, None)
    assert (around(store, TANK), store.path(ALL, TANK.id, LEAK.id)) == ([], [])


def test_edges_come_back_whole_from_either_end(store):
    body = Edge(Node("component", "本体"), "has_part", TANK)
    store.replace("a", 1, [RUSTS, body, LEAKS])
    assert store.neighbourhood(ALL, TANK.id, 5) == {
        Group("shows", True): ([LEAKS, RUSTS], None),
        Group("has_part", False): ([body], None),
    }
    assert around(store, LEAK) == [LEAKS]


def test_every_kind_and_relation_can_be_stored(store):
    edges = [
        Edge(TANK, name, Node(Kind.values[i % len(Kind)], "x"))
        for i, name in enumerate(Relation.values)
    ]
    store.replace("a", 1, edges)
    assert set(around(store, TANK)) == set(edges)
    assert {edge.target.kind for edge in edges} == set(Kind.values)


def test_text_stays_text(store):
    text = "'\"`}) DETACH DELETE n // $id \\u0027 %s ; \n𠀀"
    node = Node("asset", text, text, {f"attribute:{text}": text})
    store.replace(text[:50], 1, [edge := Edge(node, "is_a", TANK, 0, text)])
    assert (store.node(ALL, node.id), around(store, TANK)) == (node, [edge])


def test_writing_again_changes_nothing(store):
    assert store.replace("a", 1, [LEAKS, LEAKS, RUSTS]) is None
    before = store.fingerprint()
    assert store.replace("a", 1, [LEAKS, RUSTS]) == 1
    store.replace("a", 1, [LEAKS, RUSTS], afresh=True)
    assert (store.fingerprint(), store.stamps()) == (before, {"a": 1})
    assert store.neighbours(ALL, TANK.id, Group("shows", True), 2) == ([LEAKS, RUSTS], None)


def test_a_node_goes_with_its_last_edge_in_any_part(store):
    store.replace("a", 1, [LEAKS, RUSTS])
    store.replace("b", 1, [LEAKS])
    assert around(store, TANK) == [LEAKS, RUSTS]
    store.replace("a", 2, [])
    assert (around(store, TANK), store.node(ALL, RUST.id)) == ([LEAKS], None)
    store.replace("b", None)
    store.replace("a", None)
    assert (store.node(ALL, TANK.id), store.stamps(), store.fingerprint()) == (None, {}, 0)


def test_a_changed_node_keeps_no_old_detail(store):
    old = Node("asset", "1", "1号主变", {"code": "A1", "voltage": "110kV"})
    new = replace(old, label="2号主变", about={"code": "A2"})
    for stamp, node in enumerate((old, new)):
        store.replace("a", stamp, [Edge(node, "is_a", TANK)])
    assert [edge.source for edge in around(store, TANK)] == [new]


def test_a_hubs_pages_give_each_edge_once_in_order(store):
    edges = [Edge(asset(n), "is_a", TANK, n // 2) for n in range(25)]
    store.replace("odd", 1, edges[1::2])
    store.replace("even", 1, edges[::2])
    pages = pages_of(lambda after: store.neighbours(ALL, TANK.id, Group("is_a", False), 10, after))
    assert [len(page) for page in pages] == [10, 10, 5]
    assert [e for page in pages for e in page] == sorted(edges, key=lambda edge: edge.position)


def test_a_path_is_shortest_and_follows_edges_either_way(store):
    line = [Edge(asset(a), "counts_as", asset(b)) for a, b in pairwise(range(LONGEST_PATH + 2))]
    store.replace("line", 1, line)
    assert store.path(ALL, asset(0).id, asset(LONGEST_PATH).id) == line[:LONGEST_PATH]
    assert store.path(ALL, asset(0).id, asset(LONGEST_PATH + 1).id) == []
    assert store.path(ALL, asset(0).id, asset(0).id) == []
    store.replace("cut", 1, [cut := Edge(asset(6), "word_in", asset(1))])
    assert store.path(ALL, asset(7).id, asset(0).id) == [line[6], cut, line[0]]


@pytest.mark.parametrize(
    ("viewer", "seen"),
    [
        (ALL, [1, 2, 3]),
        (Viewer(1), [1]),
        (Viewer(9, (2,)), [2]),
        (Viewer(3, (1,)), [1, 3]),
        (Viewer(9), []),
    ],
)
def test_private_nodes_are_hidden_from_every_query(store, viewer, seen):
    reports = [report(1, 1, 1), report(2, 2, 2), report(3, 3, None)]
    edges = [Edge(asset(0), "has_defect", each, n) for n, each in enumerate(reports)]
    edges += [Edge(each, "reports", Node("phenomenon", each.name)) for each in reports]
    store.replace("a", 1, edges)
    wanted = [reports[number - 1] for number in seen]
    assert [each for each in reports if store.node(viewer, each.id)] == wanted
    assert [each for each in reports if around(store, each, viewer)] == wanted
    assert [edge.target for edge in around(store, asset(0), viewer)] == wanted
    history = pages_of(lambda after: store.history(viewer, asset(0).id, 1, after))
    assert [[edge.target for edge in page] for page in history] == ([[r] for r in wanted] or [[]])
    beyond = {each: Node("phenomenon", each.name).id for each in reports}
    assert [r for r in reports if store.path(viewer, asset(0).id, beyond[r])] == wanted


def test_a_path_goes_round_what_is_hidden(store):
    short = [Edge(asset(0), "has_defect", report(1)), Edge(report(1), "reports", LEAK)]
    long = [Edge(asset(0), "is_a", RUST), RUSTS, LEAKS]
    store.replace("a", 1, short + long)
    assert store.path(ALL, asset(0).id, LEAK.id) == short
    assert store.path(Viewer(9), asset(0).id, LEAK.id) == long


def test_the_same_defect_is_found_on_the_same_model_only(store):
    models = {0: "A", 1: "A", 2: "A", 3: "B"}
    edges = [Edge(asset(n), "of_model", Node("model", name)) for n, name in models.items()]
    crack = Node("phenomenon", "裂纹")
    # The asset, its defect, and the report's team.
    found = [(0, LEAK, 1), (0, LEAK, 1), (0, RUST, 2), (1, LEAK, 1), (2, LEAK, 2)]
    found += [(1, RUST, 1), (1, crack, 1), (3, LEAK, 1), (2, LEAK, 1)]
    for number, (on, defect, team) in enumerate(found):
        node = report(number, team=team)
        edges += [Edge(asset(on), "has_defect", node, number), Edge(node, "reports", defect)]
    store.replace("a", 1, edges)

    def numbers(viewer):
        pages = pages_of(lambda after: store.same_defects(viewer, asset(0).id, 3, after))
        return [[int(edge.target.name) for edge in page] for page in pages]

    assert numbers(ALL) == [[3, 4, 5], [8]]
    assert numbers(Viewer(9, (1,))) == [[3, 8]]  # 5 would tell of the hidden rust


def test_a_failed_write_leaves_the_part_as_it_was(store):
    store.replace("a", 1, [LEAKS])
    unstorable = Node("asset", "1", about={"code": {1}})
    with pytest.raises((TypeError, Unavailable)):
        store.replace("a", 2, [RUSTS, Edge(unstorable, "is_a", TANK)])
    assert (store.stamps(), around(store, TANK)) == ({"a": 1}, [LEAKS])


def test_syncing_writes_only_what_differs(store):
    told = []
    assert sync(store, {"a": Part(1, lambda: [LEAKS]), "b": Part(1, lambda: [RUSTS])}) == 2
    assert sync(store, {"a": Part(1, pytest.fail)}, lambda *step: told.append(step)) == 1
    assert (around(store, TANK), told) == ([LEAKS], [(1, 1)])


def test_several_may_sync_at_once(store):
    edges = [Edge(asset(n), "is_a", TANK, n) for n in range(12)]
    parts = {str(n): Part(1, lambda n=n: [edges[n]]) for n in range(12)}
    store.replace("gone", 1, [LEAKS])

    def work(gives_way):
        try:
            return sync(store, parts, gives_way=gives_way)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, [False, False, True, True]))
    assert store.neighbourhood(ALL, TANK.id, 12) == {Group("is_a", False): (edges, None)}
    sync(store, {})
    assert (store.fingerprint(), store.node(ALL, TANK.id)) == (0, None)
