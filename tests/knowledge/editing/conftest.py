import pytest

from knowledge.editing import publishing
from knowledge.editing.standards import deciding, importing

HEADER = "设备种类,部位,缺陷描述,分类依据,缺陷分类"


@pytest.fixture
def load(small_site):
    """Imports lines of a grading table as `--publish` does."""

    def load(*lines, name="厂标", header=HEADER):
        done = importing.import_standard("\n".join([header, *lines]).encode(), "t.csv", name, "ann")
        publishing.publish("ann", only=deciding.accept_clean(done.standard, "ann"))
        return done

    return load
