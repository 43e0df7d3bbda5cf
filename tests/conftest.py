import os
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.utils import translation
from filelock import FileLock

from knowledge.pack import STARTER, Pack, read_folder
from tests.neo4j import cypher


@pytest.fixture(autouse=True)
def in_the_default_language():
    """A request leaves its language active."""
    translation.deactivate()


@pytest.fixture(scope="session")
def pack():
    return Pack(read_folder(STARTER), "starter")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory, pack):
    """A folder with a one-layer ERNIE of random weights, so that no test needs a model hub."""
    from transformers import BertTokenizer, ErnieConfig, ErnieModel, set_seed

    folder = tmp_path_factory.mktemp("encoder")
    characters = sorted(set("".join(pack.lexicon.words) + "0123456789") - {" "})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    BertTokenizer(vocab={token: i for i, token in enumerate(tokens)}).save_pretrained(folder)
    config = ErnieConfig(
        vocab_size=len(tokens),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    set_seed(0)
    ErnieModel(config).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def program():
    """Finds a program on PATH. Its absence skips a test, except in CI."""

    def find(name):
        if path := shutil.which(name):
            return path
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return find


@pytest.fixture(autouse=True)
def empty_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def small_site(transactional_db, settings, tmp_path, monkeypatch, tiny_encoder):
    """An empty site whose pack is the starter's, cut to the main transformer's body."""
    from knowledge import store
    from tests.helpers import finish_background_work

    content = read_folder(STARTER)
    rows = content["defect_grading"]
    content["defect_grading"] = [row for row in rows if "D0686" <= row["id"] <= "D0790"]
    monkeypatch.setattr(store, "read_folder", lambda folder: content)
    settings.XUNJIAN_HOME, settings.XUNJIAN_ENCODER = tmp_path, [tiny_encoder]
    store.load_starter()
    yield store.current_pack()
    finish_background_work()


@pytest.fixture
def neo4j_url():
    """An emptied Neo4j, which no other test uses meanwhile. Its absence skips, except in CI."""
    if not (url := os.environ.get("TEST_NEO4J_URL")):
        absent = "no Neo4j: start deploy/neo4j.sh, and set TEST_NEO4J_URL"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(absent)
    with FileLock(Path(tempfile.gettempdir(), f"xunjian-neo4j-{urlsplit(url).port}.lock")):
        cypher(url, "MATCH (n) DETACH DELETE n")
        yield url
