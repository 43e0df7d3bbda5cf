import numpy as np
import pytest

from classifiers.ranking import ClauseChooser, ClauseRanker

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


def chosen(clauses, text, priors=(0, 0, 0)):
    return [choice.id for choice in ClauseChooser(clauses, np.array(priors)).shortlist(text)]


def test_of_two_like_clauses_the_prior_chooses_until_one_is_seen_in_use():
    clauses = {"rare": ["通道堵塞"], "usual": ["通道堵塞"], "other": ["灯不亮"]}
    assert chosen(clauses, "通道被堵", (1, 0, 0)) == ["rare", "usual", "other"]
    in_use = clauses | {"usual": ["通道堵塞"] * 6}
    assert chosen(in_use, "通道被堵", (1, 0, 0)) == ["usual", "rare", "other"]


def test_words_that_no_clause_has_lessen_the_likeness():
    chooser = ClauseChooser(CLAUSES, np.zeros(3))
    (whole, *_), (part, *_) = map(chooser.shortlist, ["油箱漏油", "我昨天梦见油箱漏油"])
    assert (whole.id, part.id, whole.likeness) == ("leak", "leak", pytest.approx(1, abs=1e-5))
    assert part.likeness < 0.7
    assert chooser.shortlist("🙂") == []
