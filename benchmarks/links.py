"""How well TransE finds held-out edges of the starter pack, against two simple baselines.

python -m benchmarks.links [SEED ...]

Seeds 1 to 3 are the test. The settings were chosen on seed 0.
"""

import os
import random
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import django
import torch

from benchmarks.bench import table

HELD_OUT, OFFERED = 0.1, 100


def popularity(facts: list) -> Callable:
    """The commonest targets of the relation."""
    counts = Counter((fact.relation, fact.target) for fact in facts)

    def score(sources: Sequence[str], relation: str, targets: Sequence[str]) -> torch.Tensor:
        row = torch.tensor([counts[relation, target] + 0.01 for target in targets])
        return (row / row.sum()).expand(len(sources), -1)

    return score


def neighbours(facts: list) -> Callable:
    """The targets of the nodes that share neighbours with the source."""
    around, leaving = defaultdict(set), defaultdict(list)
    for source, relation, target in facts:
        around[source].add(target)
        around[target].add(source)
        leaving[source, relation].append(target)

    def score(sources: Sequence[str], relation: str, targets: Sequence[str]) -> torch.Tensor:
        rows = []
        for source in sources:
            votes = Counter()
            for shared in around[source]:
                for peer in around[shared] - {source}:
                    for target in leaving[peer, relation]:
                        votes[target] += 1 / len(around[shared])
            rows.append([votes[target] + 1e-6 for target in targets])
        return torch.nn.functional.normalize(torch.tensor(rows), 1)

    return score


def measure(score: Callable, train: list, test: list) -> tuple[float, ...]:
    """Hits@10 and mean reciprocal rank among the target's kind, without other true targets."""
    from knowledge.graph.links import ranking

    nodes, true, ranks = ranking.nodes_by_kind(train), {*train, *test}, []
    for source, relation, target in test:
        kin = nodes[ranking.kind_of(target)]
        rivals = [target, *(n for n in kin if (source, relation, n) not in true)]
        own, *others = score([source], relation, rivals)[0].tolist()
        ranks.append(1 + sum(x > own for x in others) + sum(x == own for x in others) / 2)
    offered = {fact for _, fact in ranking.missing(train, score)[:OFFERED]}
    hits = statistics.mean(rank <= 10 for rank in ranks)
    return hits, statistics.mean(1 / rank for rank in ranks), len(offered & {*test})


def trial(facts: list, seed: int) -> dict[str, tuple[float, ...]]:
    from knowledge.graph.links import ranking, transe

    chance = random.Random(seed)
    kind = ranking.kind_of
    askable = [f for f in facts if (kind(f.source), f.relation, kind(f.target)) in ranking.PROPOSED]
    held = set(chance.sample(askable, int(len(askable) * HELD_OUT)))
    train = [fact for fact in facts if fact not in held]
    known = sorted({end for fact in train for end in (fact.source, fact.target)})
    test = sorted(fact for fact in held if {fact.source, fact.target} <= {*known})
    rows = {
        "commonest targets": (*measure(popularity(train), train, test), 0),
        "shared neighbours": (*measure(neighbours(train), train, test), 0),
    }
    transe.train(train[:10], {}, ())  # torch's first step is slow
    for share in 1, 0.1, 0.01:
        late = set(chance.sample(known, int(len(known) * share)))
        early = [fact for fact in train if late.isdisjoint(fact)]
        kept = transe.train(early, {}, (), seed=seed) if early else {}
        changed = {end for f in train if not late.isdisjoint(f) for end in (f.source, f.target)}
        start = time.process_time()
        score = partial(transe.chances, transe.train(train, kept, changed, seed=seed))
        seconds = time.process_time() - start
        rows[f"TransE, {share:.0%} of the nodes new"] = *measure(score, train, test), seconds
    print(f"Seed {seed}: {len(train)} edges to learn from, {len(test)} held out", file=sys.stderr)
    return rows


def main() -> None:
    django.setup()
    from knowledge.graph.links.ranking import facts_of
    from knowledge.graph.sources.pack import edges_of
    from knowledge.pack import STARTER, Pack, read_folder

    facts = facts_of(edges_of(Pack(read_folder(STARTER))))
    trials = [trial(facts, int(seed)) for seed in sys.argv[1:] or (1, 2, 3)]
    rows = []
    for name in trials[0]:
        hits, rank, found, seconds = map(
            statistics.mean, zip(*(t[name] for t in trials), strict=True)
        )
        rows.append([name, f"{hits:.1%}", f"{rank:.3f}", f"{found:.0f}", f"{seconds:.1f}"])
    header = ["method", "hits@10", "MRR", f"held out, of {OFFERED} offered", "CPU s to train"]
    table("Held-out edges", header, rows)


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "assistant.settings")
    main()
