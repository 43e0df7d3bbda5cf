"""From records to the graph, and out again over REST and as Turtle."""

import io
from datetime import timedelta
from urllib.parse import unquote

import pytest
import rdflib
from asgiref.sync import async_to_sync
from django.core.management import CommandError, call_command
from django.test import AsyncClient
from django.utils import timezone

from assistant import tasks
from assistant.explorer import syncing
from assistant.models import Report
from assistant.people import access
from knowledge import store as packs
from knowledge.assets.models import Asset, Bay, Station
from knowledge.extraction.models import Document, Triple, tail_kind
from knowledge.graph import standards, stores
from knowledge.graph.models import Link, LinkSearch, StoredEdge, Vector
from knowledge.graph.shapes import Viewer, node_id
from knowledge.graph.sources.pack import edges_of
from tests.assistant.filing import code, decide, file_report
from tests.helpers import DECIDED, reply_to
from tests.neo4j import cypher, relayed

GRAPH = "/api/v1/graph/"
TANK, LEAK = "part:油箱", "phenomenon:渗漏油"
LINKS = "/admin/graph/link/"


def tick():
    syncing._due = 0
    syncing.keep_up()


def get(client, question, **query):
    return client.get(f"{GRAPH}{question}/", query)


def triples(edges):
    return {(e["from"]["key"], e["relation"], e["to"]["key"]) for e in edges}


def around(client, key):
    groups = get(client, "neighbours", node=key, size=200).json()["groups"]
    return triples(edge for group in groups for edge in group["edges"])


def found(client, text):
    return [node["key"] for node in get(client, "search", q=text).json()["nodes"]]


def listed(client, question, asset):
    rows = get(client, question, node=f"asset:{asset.pk}").json()["reports"]
    return [int(row["report"]["key"].removeprefix("report:")) for row in rows]


def downloaded(user):
    @async_to_sync
    async def download():
        client = AsyncClient()
        await client.aforce_login(user)
        response = await client.get(f"{GRAPH}export/", headers={"Accept": "text/turtle"})
        return b"".join([piece async for piece in response.streaming_content])

    return rdflib.Graph().parse(data=download(), format="turtle")


def keys_in(rdf):
    nodes = rdf.subjects(rdflib.RDFS.label)
    return {unquote(node).removeprefix("urn:xunjian:node:") for node in nodes}


@pytest.fixture(autouse=True)
def few_words(monkeypatch):
    """The pack's thousands of other words would only slow each test down."""
    every = standards.all_edges

    def some(pack):
        steps = every(pack)
        terms = {step.source for step in steps if step.relation == "word_in"}
        is_used = {
            "alias_of": lambda s: s.source in DECIDED,
            "counts_as": lambda s: s.target in terms,
        }
        return [step for step in steps if is_used.get(step.relation, bool)(step)]

    monkeypatch.setattr(standards, "all_edges", some)
    edges_of.cache_clear()
    yield
    edges_of.cache_clear()


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """On a busy machine, a slow Neo4j is not a dead one."""
    monkeypatch.setattr(stores, "FOR_A_USER", stores.FOR_SYNCING)


@pytest.fixture(params=["sql", "neo4j"])
def store(request, small_site, settings):
    if request.param == "neo4j":
        settings.NEO4J_URL = request.getfixturevalue("neo4j_url")
    return request.param


@pytest.fixture
def assets(small_site):
    station = Station.objects.create(name="东山站", key="东山")
    bay = Bay.objects.create(station=station, name="主变间隔", key="主变")
    return [
        station.assets.create(name=f"{n}号主变", bay=bay, equipment="油浸变压器", model=model)
        for n, model in enumerate(["SZ11-50000/110", "sz11—50000／110", "S13"], 1)
    ]


@pytest.fixture
def confirmed(as_user, admin_user):
    def confirm(author, record, **fields):
        report = file_report(as_user(author), **fields)
        assert decide(as_user(admin_user), report, "confirm").status_code == 200
        Report.objects.filter(pk=report["id"]).update(asset_record=record)
        return report["id"]

    return confirm


def test_a_graph_that_is_not_built_yet_says_so(me):
    assert not StoredEdge.objects.exists()
    assert "正在建立" in get(me, "search", q="油箱").json()["notice"]
    assert "正在建立" in get(me, "neighbours", node=TANK).json()["error"]["message"]
    assert code(get(me, "export")) == (409, "conflict")


def test_the_standards_are_searched_expanded_and_crossed(store, me):
    tick()
    assert TANK in found(me, "油箱")[:2]
    assert TANK in found(me, "Tank")
    first = get(me, "neighbours", node=LEAK, size=2).json()
    assert (first["store"], first["notice"]) == (store, "")
    group = next(group for group in first["groups"] if group["relation"] == "when")
    rest = get(me, "neighbours", node=LEAK, relation="when", after=group["next"], size=200).json()
    edges = group["edges"] + rest["groups"][0]["edges"]
    assert triples(edges) == {edge for edge in around(me, LEAK) if edge[1] == "when"}
    assert len(triples(edges)) == len(edges) > 2
    path = get(me, "path", start=LEAK, end="component:本体").json()["edges"]
    assert LEAK in (path[0]["from"]["key"], path[0]["to"]["key"])
    assert path[-1]["from"]["key"] == "component:本体"


def test_a_replys_path_opens_as_stored_edges(me, small_site):
    tick()
    (finding,) = reply_to(small_site, DECIDED)["findings"]
    steps = {(step["from"], step["relation"], step["to"]) for step in finding["path"]}
    names = [name for source, _, target in steps for name in (source, target)]
    edges = get(me, "cited", criterion=["D0691"], name=names).json()["edges"]
    shown = {(e["from"]["label"], e["relation"], e["to"]["label"]) for e in edges}
    assert {step for step in shown if step[0] != step[2] and step[1] not in ("when", "graded")} == {
        step for step in steps if step[1] not in ("when", "graded")
    }
    assert [to for _, relation, to in shown if relation == "graded"] == ["严重"]
    assert len(get(me, "path", start="alias:主变", end="equipment:油浸变压器").json()["edges"]) <= 3
    assert all(edge in around(me, edge[2]) for edge in triples(edges))
    assert code(get(me, "cited", criterion="D9999")) == (404, "not_found")


@pytest.mark.parametrize(
    ("question", "query", "status"),
    [
        ("search", {"q": ""}, 400),
        ("search", {"q": "\0"}, 400),
        ("neighbours", {"node": "part:无"}, 404),
        ("neighbours", {"node": TANK, "relation": "X]-() DELETE n"}, 400),
        ("neighbours", {"node": TANK, "size": 201}, 400),
        ("neighbours", {"node": TANK, "after": 2**63}, 400),
        ("path", {"start": TANK}, 400),
        ("history", {"node": TANK}, 400),
    ],
)
def test_a_bad_question_is_refused(me, question, query, status):
    tick()
    assert code(get(me, question, **query))[0] == status


def test_the_graph_needs_a_login_and_is_in_the_schema(client, me):
    paths = me.get("/api/v1/schema/", {"format": "json"}).json()["paths"]
    own = [path for path in paths if path.startswith(GRAPH)]
    assert [client.get(path).status_code for path in own] == [401] * 7
    assert (client.get("/graph/").status_code, me.get("/graph/").status_code) == (302, 200)


def test_the_inventory_is_followed(store, me, assets):
    tick()
    first, key = assets[0], f"asset:{assets[0].pk}"
    assert {(key, "of_model", "model:SZ11-50000/110"), (key, "is_a", "equipment:油浸变压器")} < (
        around(me, key)
    )
    Station.objects.update(name="西山站")
    tick()
    assert (found(me, "东山"), found(me, "西山 1号")) == ([], [key])
    first.attributes = {"id": "容量 50 MVA"}
    first.save()
    assets[2].delete()
    tick()
    node = get(me, "neighbours", node=key).json()["node"]
    assert node["details"] == [{"name": "id", "value": "容量 50 MVA"}]
    assert code(get(me, "neighbours", node="model:S13")) == (404, "not_found")


def test_a_new_version_of_the_standards_replaces_the_old(store, me, small_site):
    tick()
    rows = [row for row in small_site.content["defect_grading"] if row["part"] != "油箱"]
    clause = {"id": "C1", "standard": "安规", "clause": "4.2", "label": "", "text": "应戴安全帽"}
    with packs.locked():
        content = {**small_site.content, "defect_grading": rows, "clauses": [clause]}
        packs.add_version(content, packs.Cause.UPGRADED)
    tick()
    assert code(get(me, "neighbours", node=TANK)) == (404, "not_found")
    assert around(me, "standard:安规") == {("standard:安规", "has_clause", "clause:安规 C1")}


def test_history_and_the_same_defect_on_the_same_model(store, me, inspector, assets, confirmed):
    own, again, twin, _other_model = (confirmed(inspector, assets[n]) for n in (0, 0, 1, 2))
    confirmed(inspector, assets[1], description="主变油箱锈蚀", override_reason="试验")
    waiting = file_report(me)
    Report.objects.filter(pk=waiting["id"]).update(asset_record=assets[0])
    Report.objects.filter(pk=again).update(found_at=timezone.now() - timedelta(days=1))
    tick()
    assert listed(me, "history", assets[0]) == [own, again]
    assert listed(me, "same-defects", assets[0]) == [twin]
    Report.objects.filter(pk=own).update(confirmed_at=None)
    tick()
    assert listed(me, "history", assets[0]) == [again]


def test_reports_are_seen_by_those_who_may_see_them(
    store, as_user, inspector, stranger, supervisor, admin_user, assets, confirmed
):
    ids = [confirmed(author, assets[0], asset="密级主变") for author in (inspector, stranger)]
    inspector.memberships.all().delete()  # an author still sees their own
    tick()
    for user, count in (inspector, 1), (stranger, 1), (supervisor, 1), (admin_user, 2):
        client, allowed = as_user(user), {f"report:{r.pk}" for r in access.reports_of(user)}
        keys = {f"report:{id}" for id in ids}
        assert len(allowed) == count
        assert set(found(client, "密级")) == allowed
        assert {source for source, *_ in around(client, "level:严重")} & keys == allowed
        assert {k for k in keys if get(client, "neighbours", node=k).status_code == 200} == allowed
        assert {
            k for k in keys if "edges" in get(client, "path", start=TANK, end=k).json()
        } == allowed
        assert {f"report:{id}" for id in listed(client, "history", assets[0])} == allowed
        if store == "sql" and user in (stranger, admin_user):
            named = {
                unquote(end).removeprefix("urn:xunjian:node:")
                for end in downloaded(user).all_nodes()
            }
            assert named & keys == allowed


def test_accepted_triples_join_the_standards(me):
    document = Document.objects.create(name="年报.docx")
    sentence = document.sentences.create(paragraph=0, text="…", station="东山站")
    head = {"head": "1号主变", "head_kind": "equipment", "reviewed_at": timezone.now()}
    for relation in Triple._meta.get_field("relation").choices:
        kind = tail_kind(relation[0])
        tail = {"defect": "漏油", "station": "东山站"}.get(kind, "s13")
        sentence.triples.create(**head, relation=relation[0], tail=tail, tail_kind=kind)
    tick()
    item = "item:东山站 1号主变"
    assert code(get(me, "neighbours", node=item)) == (404, "not_found")
    Triple.objects.update(status="accepted")
    tick()
    edges = around(me, item)
    assert len([edge for edge in edges if edge[1] != "word_in"]) == Triple.objects.count()
    assert {(item, "of_model", "model:S13"), ("station:东山站", "has_asset", item)} < edges
    assert len(get(me, "path", start="phenomenon:漏油", end=LEAK).json()["edges"]) == 2
    document.delete()
    tick()
    assert code(get(me, "neighbours", node=item)) == (404, "not_found")


def test_turtle_holds_every_node_and_edge(assets, monkeypatch):
    monkeypatch.setattr("knowledge.graph.stores.relational.AT_ONCE", 100)
    odd = 'a "b" <c> \\ {d} | ^ ` %41 \n\t\x01\u2028 😀'
    Asset.objects.filter(pk=assets[0].pk).update(maker=odd, attributes={odd: odd})
    call_command("export_graph", stdout=(out := io.StringIO()))
    rdf = rdflib.Graph().parse(data=out.getvalue(), format="turtle")
    edges = [edge for batch in stores.sql.all_edges(Viewer(sees_all=True)) for edge in batch]
    assert len(edges) == StoredEdge.objects.count() > 300
    assert keys_in(rdf) == {node.key for edge in edges for node in (edge.source, edge.target)}
    assert sum(p.startswith("urn:xunjian:relation:") for p in rdf.predicates()) == len(edges)
    assert list(rdf.objects()).count(rdflib.Literal(odd)) == 2
    graded = rdf.query(
        """SELECT ?name { ?edge rdf:predicate relation:graded; rdfs:comment ?ids; rdf:object ?level.
        ?level rdfs:label ?name FILTER CONTAINS(?ids, "D0691") }"""
    )
    assert [str(name) for (name,) in graded] == ["严重"]


@pytest.mark.parametrize("fault", ["dead", "silent"])
def test_sql_answers_while_neo4j_is_down_and_neo4j_catches_up(
    fault, me, neo4j_url, settings, assets, monkeypatch
):
    def ask():
        answer = get(me, "neighbours", node=f"asset:{assets[0].pk}").json()
        return answer["store"], answer["node"]["label"], answer["notice"][:9]

    def wait(seconds):
        for name in "FOR_A_USER", "FOR_SYNCING":
            monkeypatch.setattr(stores, name, stores.FOR_SYNCING._replace(to_connect=seconds))

    with relayed(neo4j_url) as relay:
        settings.NEO4J_URL = relay.url
        tick()
        assert ask() == ("neo4j", "东山站 1号主变", "")
        relay.mode = fault
        wait(0.2)
        assert ask() == ("sql", "东山站 1号主变", "连不上 Neo4j")
        with monkeypatch.context() as patch:  # the next question does not wait for it again
            patch.setattr(stores, "_connect", pytest.fail)
            assert stores.neo4j_state() == "down"
        assets[0].name = "9号主变"
        assets[0].save()
        tick()
        assert ask() == ("sql", "东山站 9号主变", "连不上 Neo4j")
        with pytest.raises(CommandError, match="NEO4J_URL"):
            call_command("sync_graph")
        relay.mode = "up"
        wait(20)
        tick()
        assert ask() == ("neo4j", "东山站 9号主变", "")


def test_a_wiped_or_damaged_neo4j_is_filled_again(me, neo4j_url, settings):
    def count():
        return cypher(neo4j_url, "MATCH ()-[r]->() RETURN count(r)")[0][0]

    settings.NEO4J_URL = neo4j_url
    tick()
    cypher(neo4j_url, "MATCH (n) DETACH DELETE n")
    cypher(neo4j_url, "DROP INDEX xunjian_shows_source")
    answer = get(me, "neighbours", node=TANK).json()
    assert (answer["store"], "正在同步" in answer["notice"]) == ("sql", True)
    tick()
    assert get(me, "neighbours", node=TANK).json() == answer | {"store": "neo4j", "notice": ""}
    assert cypher(neo4j_url, "MATCH (:Part {name: '油箱'})-[:SHOWS]->(n) RETURN count(n) > 1") == [
        [True]
    ]
    cypher(neo4j_url, "MATCH (n:Phenomenon) DETACH DELETE n")
    call_command("sync_graph", "--afresh")
    assert count() == StoredEdge.objects.count()


def test_links_are_proposed_reviewed_and_never_graded_by(
    as_user, admin_user, me, small_site, monkeypatch
):
    def vectors():
        return {row.pk: bytes(row.values) for row in Vector.objects.all()}

    monkeypatch.setattr("knowledge.graph.links.transe.EPOCHS", 5)
    monkeypatch.setattr(tasks, "start_command", lambda name, _: call_command(name))
    admin = as_user(admin_user)
    assert me.post(f"{LINKS}search/").status_code == 302
    assert not Link.objects.exists()
    admin.post(f"{LINKS}search/")
    assert not LinkSearch.objects.exists()
    tick()
    good, bad, *waiting = Link.objects.all()
    edges = {
        link: (
            f"{link.source_kind}:{link.source}",
            link.relation,
            f"{link.target_kind}:{link.target}",
        )
        for link in (good, bad, *waiting)
    }
    assert not any(edge in around(me, edge[0]) for edge in edges.values())
    for action, link in ("accept", good), ("reject", bad):
        admin.post(LINKS, {"action": action, "_selected_action": link.pk})
    tick()
    assert [link for link, edge in edges.items() if edge in around(me, edge[0])] == [good]
    assert packs.current_pack() is small_site

    before = vectors()
    call_command("propose_links")
    moved = {id for id, values in vectors().items() if values != before[id]}
    assert moved == {node_id(edges[good][0]), node_id(edges[good][2])}
    assert [Link.objects.get(pk=link.pk).status for link in (good, bad)] == ["accepted", "rejected"]
    assert waiting[0].source in admin.get(LINKS).text
