import pytest

from classifiers.ranking import ClauseRanker

CLAUSES = {"leak": ["油箱漏油"], "heat": ["接头发热"], "rust": ["支架锈蚀"]}


def best(ranker, text):
    return ranker.ids[ranker.scores([text])[0].argmax()]


def test_ranks_by_the_clauses_own_words():
    assert best(ClauseRanker(CLAUSES), "引线接头有点热") == "heat"


def test_examples_teach_wording_that_the_clause_lacks():
    assert ClauseRanker(CLAUSES).scores(["烫手"]).max() == 0
    assert best(ClauseRanker({**CLAUSES, "heat": ["接头发热", "线夹烫手"]}), "烫手") == "heat"


def test_likeness_runs_from_nothing_shared_to_the_clause_itself():
    scores = ClauseRanker(CLAUSES).scores(["", "🙂", "油箱漏油"])
    assert scores.ravel() == pytest.approx([0, 0, 0, 0, 0, 0, 1, 0, 0], abs=1e-5)


def test_no_clauses_and_no_texts_give_empty_scores():
    assert ClauseRanker({}).scores(["漏油"]).shape == (1, 0)
    assert ClauseRanker(CLAUSES).scores([]).shape == (0, 3)


def test_of_two_like_clauses_the_one_in_use_is_likelier():
    ranker = ClauseRanker({"rare": ["通道堵塞"], "usual": ["通道堵塞"] * 5, "other": ["灯不亮"]})
    (likeness,), (chances,) = ranker.scores(["通道被堵"]), ranker.chances(["通道被堵"])
    assert likeness[0] == pytest.approx(likeness[1])
    assert chances.argsort().tolist() == [2, 0, 1]
