"""Reruns the benchmarks, baselines included, and prints their tables in Markdown."""

import argparse
from importlib import import_module
from pathlib import Path

from benchmarks.bench import CHINESE, ENGLISH, SETS, Bench

SECTIONS = (
    "accuracy",
    "ablations",
    "clauses",
    "trust",
    "serving",
    "graph",
    "tuning",
    "picture",
    "extraction",
    "chat",
    "prose",
    "speed",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("material", type=Path, help="a folder that holds data/ and cases/")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--jobs", type=int, default=1, help="models to train at once")
    parser.add_argument("--chinese", default=CHINESE, help="the encoder for Chinese sets")
    parser.add_argument("--english", default=ENGLISH, help="the encoder for English sets")
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path("build/benchmarks"),
        help="keeps trained models and their answers; empty it after changing a model",
    )
    arguments = vars(parser.parse_args())
    sections, bench = arguments.pop("only"), Bench(**arguments)
    if not (bench.material / "data").is_dir():
        parser.error(f"{bench.material} holds no data/ folder")
    bench.cache.mkdir(parents=True, exist_ok=True)
    for section in sections:
        import_module(f"benchmarks.{section}").run(bench)


if __name__ == "__main__":
    main()
