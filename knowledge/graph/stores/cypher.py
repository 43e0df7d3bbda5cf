"""The graph in Neo4j 5.26. Values are always parameters; only a Relation's name enters a query."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote, urlsplit

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from knowledge.graph.shapes import Edge, EdgeKey, Group, Node, Relation, Viewer, digest
from knowledge.graph.stores.base import (
    LONGEST_PATH,
    Change,
    Patience,
    Store,
    Unavailable,
    rank_at,
    restamped,
)

TYPES = {relation.value: relation.name for relation in Relation}
GROUPS = [Group(relation, outward) for relation in TYPES for outward in (True, False)]
OWN_PROPERTIES = ("kind", "name", "label", "author", "team")

SCHEMA = [
    "CREATE CONSTRAINT xunjian IF NOT EXISTS FOR (n:Xunjian) REQUIRE n.id IS UNIQUE",
    "CREATE CONSTRAINT xunjian_part IF NOT EXISTS FOR (n:XunjianPart) REQUIRE n.name IS UNIQUE",
    "CREATE CONSTRAINT xunjian_state IF NOT EXISTS FOR (n:XunjianState) REQUIRE n.id IS UNIQUE",
    # A page is one range of an index, however many edges its node has.
    *(
        f"CREATE INDEX xunjian_{relation}_{end} IF NOT EXISTS"
        f" FOR ()-[r:{name}]-() ON (r.{end}, r.position)"
        for relation, name in TYPES.items()
        for end in ("source", "target")
    ),
]
SCHEMA_STAMP = digest(SCHEMA)
LOCK = """
    MERGE (state:XunjianState {id: 1}) SET state.written_at = datetime()
    WITH state OPTIONAL MATCH (part:XunjianPart {name: $part})
    RETURN coalesce(state.fingerprint, 0), part.stamp, coalesce(part.edges, '[]')"""
PUT_NODES = "UNWIND $rows AS row MERGE (n:Xunjian {id: row.id}) SET n = row.all, n:$(row.label)"
ADD_EDGES = """
    UNWIND $rows AS row
    MATCH (a:Xunjian {id: row.all.source}), (b:Xunjian {id: row.all.target})
    CREATE (a)-[r:$(row.type)]->(b) SET r = row.all"""
DROP_LOOSE = "UNWIND $ids AS id MATCH (n:Xunjian {id: id}) WHERE NOT EXISTS { (n)--() } DELETE n"
# Neo4j keeps a node's count of each type, so this reads none of a hub's edges.
DEGREES = "MATCH (n:Xunjian {id: $id}) RETURN " + ", ".join(
    f"COUNT {{ {'(n)' if outward else '()'}-[:{TYPES[relation]}]->{'()' if outward else '(n)'} }}"
    for relation, outward in GROUPS
)


def _seen(edge: str) -> str:
    return f"($sees_all OR {edge}.author IS NULL OR {edge}.author = $user OR {edge}.team IN $teams)"


EDGE = "properties(startNode(r)), type(r), properties(endNode(r)), r.position, r.note"
PATH = f"""
    MATCH (a:Xunjian {{id: $start}}), (b:Xunjian {{id: $end}})
    MATCH path = shortestPath((a)-[:{"|".join(TYPES.values())}*..{LONGEST_PATH}]-(b))
    WHERE all(r IN relationships(path) WHERE {_seen("r")})
    UNWIND relationships(path) AS r RETURN {EDGE}"""
SAME_DEFECTS = f"""
    MATCH (asset:Xunjian {{id: $asset}})-[own:HAS_DEFECT]->()-[:REPORTS]->(defect)
    WHERE {_seen("own")}
    WITH asset, collect(DISTINCT defect.id) AS defects
    MATCH (asset)-[:OF_MODEL]->()<-[:OF_MODEL]-()-[r:HAS_DEFECT]->()-[what:REPORTS]->()
    WHERE what.target IN defects AND r.position > $after AND {_seen("r")}
    WITH r ORDER BY r.position LIMIT $most RETURN {EDGE}"""


class Neo4jStore(Store):
    name = "Neo4j"

    def __init__(self, url: str, patience: Patience) -> None:
        """`bolt://user:password@host:port/database`, or any other scheme of the driver's."""
        address = urlsplit(url)
        login = unquote(address.username or ""), unquote(address.password or "")
        self._seconds = patience.to_finish
        self._database = address.path.strip("/") or "neo4j"
        self._driver = neo4j.GraphDatabase.driver(
            f"{address.scheme}://{address.netloc.rpartition('@')[2]}",
            auth=login if address.username else None,
            connection_timeout=patience.to_connect,
            connection_acquisition_timeout=patience.to_connect,
            liveness_check_timeout=0,  # so a server that hangs is noticed within that time, too
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )

    def close(self) -> None:
        self._driver.close()

    def stamps(self) -> dict[str, int]:
        return dict(self._read("MATCH (part:XunjianPart) RETURN part.name, part.stamp"))

    def fingerprint(self) -> int:
        return self._state().get("fingerprint", 0)

    def path(self, viewer: Viewer, start: int, end: int) -> list[Edge]:
        rows = self._read(PATH, start=start, end=end, **viewer._asdict()) if start != end else []
        return [edge for _, edge in _placed(rows)]

    def _write(
        self,
        part: str,
        stamp: int | None,
        keys: Collection[EdgeKey],
        change_from: Callable[[Collection[EdgeKey]], Change],
    ) -> int | None:
        if self._state().get("schema") != SCHEMA_STAMP:  # a new database, or one that was wiped
            self._make_schema()
        with self._session() as session, session.begin_transaction(None, self._seconds) as tx:
            ((fingerprint, old, held),) = tx.run(LOCK, part=part).values()
            _apply(tx, part, change_from({EdgeKey(*key) for key in json.loads(held)}))
            tx.run(
                "MATCH (state:XunjianState {id: 1}) SET state.fingerprint = $fingerprint",
                fingerprint=restamped(fingerprint, part, old, stamp),
            )
            tx.run(
                "MERGE (part:XunjianPart {name: $part}) SET part.stamp = $stamp, part.edges = $keys"
                " WITH part WHERE $stamp IS NULL DELETE part",
                part=part,
                stamp=stamp,
                keys=json.dumps(list(keys)),
            )
        return old

    def _node(self, id: int) -> Node | None:
        rows = self._read("MATCH (n:Xunjian {id: $id}) RETURN properties(n)", id=id)
        return _node(rows[0][0]) if rows else None

    def _groups(self, id: int) -> Iterator[Group]:
        for degrees in self._read(DEGREES, id=id):
            yield from (group for group, degree in zip(GROUPS, degrees, strict=True) if degree)

    def _neighbours(
        self, viewer: Viewer, id: int, group: Group, most: int, after: int
    ) -> list[tuple[int, Edge]]:
        name, end = TYPES[group.relation], "source" if group.outward else "target"
        query = f"""
            MATCH ()-[r:{name}]->() USING INDEX r:{name}({end}, position)
            WHERE r.{end} = $id AND r.position > $after AND {_seen("r")}
            WITH r ORDER BY r.{end}, r.position LIMIT $most RETURN {EDGE}"""
        return _placed(self._read(query, id=id, most=most, after=after, **viewer._asdict()))

    def _same_defects(
        self, viewer: Viewer, asset: int, most: int, after: int
    ) -> list[tuple[int, Edge]]:
        rows = self._read(SAME_DEFECTS, asset=asset, most=most, after=after, **viewer._asdict())
        return _placed(rows)

    def _state(self) -> dict[str, int]:
        rows = self._read("MATCH (state:XunjianState {id: 1}) RETURN properties(state)")
        return rows[0][0] if rows else {}

    def _make_schema(self) -> None:
        with self._session() as session:
            with session.begin_transaction(None, self._seconds) as tx:
                for statement in SCHEMA:
                    tx.run(statement)
            session.run("CALL db.awaitIndexes($seconds)", seconds=int(self._seconds)).consume()
            made = "MERGE (state:XunjianState {id: 1}) SET state.schema = $stamp"
            session.run(made, stamp=SCHEMA_STAMP).consume()

    def _read(self, query: str, **values: Any) -> list[Any]:
        with self._session(neo4j.READ_ACCESS) as session:
            return session.run(neo4j.Query(query, timeout=self._seconds), values).values()

    @contextmanager
    def _session(self, mode: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        """The driver's managed transactions are not used: they retry for half a minute."""
        try:
            with self._driver.session(database=self._database, default_access_mode=mode) as session:
                yield session
        except (DriverError, Neo4jError, ValueError) as error:  # the last, from a name lookup
            raise Unavailable(str(error)) from error


def _apply(tx: neo4j.Transaction, part: str, change: Change) -> None:
    for relation in {key.relation for key in change.removed}:
        name = TYPES[relation]
        tx.run(
            f"""UNWIND $rows AS row
            MATCH ()-[r:{name}]->() USING INDEX r:{name}(source, position)
            WHERE r.source = row.source AND r.position = row.position
                AND r.target = row.target AND r.part = $part
            DELETE r""",
            rows=[key._asdict() for key in change.removed if key.relation == relation],
            part=part,
        )
    nodes = [
        {"id": id, "label": node.kind.title().replace("_", ""), "all": _properties(id, node)}
        for id, node in change.nodes.items()
    ]
    edges = [
        {
            "type": TYPES[relation],
            "all": {"source": source, "target": target, "position": position, "part": part}
            | {"note": edge.note or None, **edge.audience},
        }
        for (source, relation, target, position), edge in change.added.items()
    ]
    tx.run(PUT_NODES, rows=nodes)
    tx.run(ADD_EDGES, rows=edges)
    tx.run(DROP_LOOSE, ids=list(change.loosened))


def _properties(id: int, node: Node) -> dict[str, Any]:
    return {**node.about, "id": id, **{name: getattr(node, name) for name in OWN_PROPERTIES}}


def _node(properties: Mapping[str, Any]) -> Node:
    about = {k: v for k, v in properties.items() if k not in ("id", *OWN_PROPERTIES)}
    return Node(about=about, **{k: properties[k] for k in OWN_PROPERTIES if k in properties})


def _placed(rows: list[Any]) -> list[tuple[int, Edge]]:
    return [
        (position, Edge(_node(source), name.lower(), _node(target), rank_at(position), note or ""))
        for source, name, target, position, note in rows
    ]
