"""What a row needs that a pack lacks, such as facts, terms and units, shaped like its content."""

from collections.abc import Mapping
from typing import Any

Additions = dict[str, Any]


def extended(content: Mapping[str, Any], *additions: Additions) -> dict[str, Any]:
    """A copy with the additions, which replace nothing but join each list of aliases."""
    merged = dict(content)
    for added in additions:
        for key, new in added.items():
            old = merged.setdefault(key, new)
            if isinstance(old, Mapping) and old is not new:
                merged[key] = extended(old, new)
            elif isinstance(old, list):
                merged[key] = old + [item for item in new if item not in old]
            elif key == "aliases" and isinstance(old, str):
                merged[key] = " ".join(dict.fromkeys([*old.split(), *new.split()]))
    return merged
