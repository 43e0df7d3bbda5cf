"""The graph as RDF Turtle, a piece at a time."""

import json
import re
from collections.abc import Iterator
from urllib.parse import quote

from classifiers.base import Progress
from knowledge.graph.shapes import Edge, Node, Viewer
from knowledge.graph.stores import sql

HEAD = """\
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix kind: <urn:xunjian:kind:> .
@prefix relation: <urn:xunjian:relation:> .

"""
UNSAFE = re.compile(r"[^\w.:-]+")


def turtle(viewer: Viewer, progress: Progress = lambda done, total: None) -> Iterator[str]:
    yield HEAD
    done, total = 0, sql.size()
    for nodes in sql.all_nodes(viewer):
        yield "".join(map(_node, nodes))
        progress(done := done + len(nodes), total)
    for edges in sql.all_edges(viewer):
        yield "".join(map(_edge, edges))
        progress(done := done + len(edges), total)


def _node(node: Node) -> str:
    facts = [f"a kind:{node.kind}", f"rdfs:label {_text(node.title)}"]
    facts += [f"{_iri('about', name)} {_text(value)}" for name, value in node.about.items()]
    return f"{_iri('node', node.key)} {' ; '.join(facts)} .\n"


def _edge(edge: Edge) -> str:
    source, target = _iri("node", edge.source.key), _iri("node", edge.target.key)
    triple = f"{source} relation:{edge.relation} {target} .\n"
    if not edge.note:
        return triple
    return (
        f"{triple}[] a rdf:Statement ; rdf:subject {source} ;"
        f" rdf:predicate relation:{edge.relation} ; rdf:object {target} ;"
        f" rdfs:comment {_text(edge.note)} .\n"
    )


def _iri(space: str, name: str) -> str:
    """Chinese stays readable."""
    return f"<urn:xunjian:{space}:{UNSAFE.sub(lambda found: quote(found[0], safe=''), name)}>"


def _text(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)  # JSON's escapes are all Turtle's too
