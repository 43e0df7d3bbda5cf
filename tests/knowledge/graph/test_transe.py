import torch

from knowledge.graph.links import ranking, transe
from knowledge.graph.links.transe import Fact

# Six families, in each of which every part shows every phenomenon.
FACTS = [
    Fact(f"part:{family}-{part}", "shows", f"phenomenon:{family}{seen}")
    for family in "abcdef"
    for part in range(4)
    for seen in range(4)
]


def best(facts, vectors):
    return [fact for _, fact in ranking.missing(facts, lambda *a: transe.chances(vectors, *a))]


def test_held_out_edges_are_proposed_first():
    held = FACTS[::16]
    known = [fact for fact in FACTS if fact not in held]
    assert set(best(known, transe.train(known, {}, ()))[: len(held)]) == set(held)


def test_a_new_node_is_trained_among_the_kept_vectors():
    kept = transe.train(FACTS, {}, ())
    *told, untold = (Fact("part:new", "shows", f"phenomenon:c{seen}") for seen in range(4))
    vectors = transe.train(FACTS + told, kept, ())
    assert all(torch.equal(vectors[name], vector) for name, vector in kept.items())
    assert best(FACTS + told, vectors)[0] == untold
