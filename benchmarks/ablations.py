"""Both papers' ablations."""

from benchmarks.accuracy import HEADER, cells, chances
from benchmarks.bench import Bench, Trial, table

GCN = [(), ("pretreatment",), ("text_rank",), ("pretreatment", "text_rank"), ("text_rank", "pmi")]
ERNIE_CNN = [(), ("attention",), ("concepts",), ("text",), ("text", "attention")]


def run(bench: Bench) -> None:
    studies = [("gcn", data, GCN) for data in bench.sets]
    studies += [("ernie-cnn", data, ERNIE_CNN) for data in bench.sets if bench.knowledge(data)]
    for model, data, variants in studies:
        trials = [Trial(data, model, without=parts) for parts in variants]
        bench.each(chances, [t._replace(seed=seed) for seed in range(bench.seeds) for t in trials])
        rows = [[", ".join(t.without) or "nothing", *cells(bench, t)] for t in trials]
        table(f"{model} on {data}", ["without", *HEADER], rows)
