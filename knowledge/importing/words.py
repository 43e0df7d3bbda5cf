"""The word lists that importing works from: the YAML files in this package."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def words_in(name: str) -> Any:
    return yaml.safe_load((Path(__file__).parent / f"{name}.yaml").read_text(encoding="utf-8"))
