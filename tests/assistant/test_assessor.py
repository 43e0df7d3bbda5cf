import pytest

from assistant.replies.assessor import Assessor, with_opinion
from assistant.replies.shape import no_opinion
from tests.helpers import DECIDED, JOB, OPEN, reply_to
from training import runs
from training.shelf import folder_of


def test_both_models_run_in_the_reply(small_site, tiny_encoder):
    runs.train(small_site, runs.FAST + runs.SLOW)
    assessor = Assessor()
    reply = assessor.completed(assessor.assess(OPEN)[0])
    finding, opinion = reply["findings"][0], reply["opinion"]
    assert (finding["defect_type"], finding["type_source"]) == ("渗漏", "standard")
    assert finding["confidence"] > finding["runners_up"][0]["probability"]
    assert (opinion["model"]["encoder"], opinion["model"]["trained_on"]) == (
        tiny_encoder,
        "generated",
    )
    assert "油箱" in [concept["word"] for concept in opinion["concepts"]]
    assert reply["notices"] == []
    assert assessor.opinions([assessor.assess(JOB)[0]])[0]["level"] in ("III", "IV", "V")
    assert assessor.completed(assessor.assess(DECIDED)[0])["opinion"]["status"] == "skipped"
    english = assessor.assess("main transformer tank is leaking oil")[0]["findings"][0]
    assert english["confidence"] > english["runners_up"][0]["probability"]
    assert assessor.assess("消弧线圈渗油")[0]["findings"][0]["type_source"] == "model"


@pytest.mark.parametrize(
    ("text", "opinion", "level", "suggested"),
    [
        (DECIDED, "一般", "严重", "严重"),
        (DECIDED, "危急", "严重", "严重"),
        (OPEN, "一般", None, "严重"),
        (OPEN, "危急", None, "危急"),
        ("1号主变油枕油位偏低", "危急", None, "一般"),
    ],
)
def test_an_opinion_only_raises_a_suggestion_within_the_possible(
    pack, text, opinion, level, suggested
):
    reply = with_opinion(pack, reply_to(pack, text), no_opinion("pending") | {"level": opinion})
    assert (reply["level"], reply["suggested_level"]) == (level, suggested)


def test_with_no_encoder_it_answers_and_says_how_to_supply_one(small_site, settings, tmp_path):
    settings.XUNJIAN_ENCODER = [str(tmp_path / "absent-encoder")]
    runs.train(small_site, runs.FAST + runs.SLOW)
    assessor = Assessor()
    reply = assessor.completed(assessor.assess(OPEN)[0])
    (notice,) = reply["notices"]
    assert "absent-encoder" in notice
    assert "XUNJIAN_ENCODER" in notice
    assert (reply["opinion"]["status"], reply["suggested_level"]) == ("unavailable", "严重")


def test_with_a_damaged_model_the_standards_still_answer(small_site):
    (run,) = runs.train(small_site, runs.FAST)
    (folder_of(run) / "weights.safetensors").write_bytes(b"")
    reply, _ = Assessor().assess(DECIDED)
    assert (reply["level"], reply["findings"][0]["confidence"]) == ("严重", None)
    assert "已损坏" in reply["notices"][-1]
