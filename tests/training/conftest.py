import random

import pytest

from training import runs
from training.labelling import importing
from training.models import LabelSet
from training.retraining import comparison

started = []
WORDS = {
    "消防": ["灭火器", "消防栓", "应急灯", "烟感"],
    "电气": ["电线", "插座", "配电箱", "开关"],
    "机械": ["皮带", "齿轮", "砂轮", "冲床"],
}


def note_command(*command):
    started.append(command)


@pytest.fixture(autouse=True)
def commands(settings):
    """The commands that would have been started in the background."""
    settings.XUNJIAN_COMMAND_RUNNER = f"{__name__}.note_command"
    started.clear()
    return started


@pytest.fixture
def site(db, settings, tmp_path, pack, monkeypatch):
    """A site with the starter pack, which is not stored."""
    settings.XUNJIAN_HOME = tmp_path
    monkeypatch.setattr("knowledge.store._snapshot", lambda name: pack)
    return pack


@pytest.fixture
def load(site):
    """Imports a file's bytes, or rows of text and label, and returns the plan."""

    def load(label_set, content, **options):
        if not isinstance(content, bytes):
            content = "\n".join(["text,label", *map(",".join, content)]).encode()
        plan = importing.plan(site, label_set, *importing.read(content, "t", label_set), **options)
        importing.carry_out(plan, None, lambda done, total: None)
        return plan

    return load


@pytest.fixture
def hazards(load):
    """A label set of 144 texts that any model can learn."""
    rows = [
        (f"{place}{thing}{fault}", label)
        for label, things in WORDS.items()
        for thing in things
        for place in ("车间", "仓库", "二楼", "门口")
        for fault in ("损坏", "缺失", "未检查")
    ]
    random.Random(0).shuffle(rows)
    return load(LabelSet(name="hazards"), rows).label_set


@pytest.fixture
def retrain(site, hazards, monkeypatch):
    """Without t-SNE, which is most of a tiny run's time; the whole loop's test draws it."""
    monkeypatch.setattr(comparison, "layout", lambda ranked: [])
    return lambda model="svm", **options: runs.execute(
        site, runs.queue(site, hazards, model, **options)
    )
