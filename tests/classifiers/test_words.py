from classifiers.words import Role, Segmenter, Tagger

DICTIONARY = {"油枕": ["储油柜"]}


def test_segmenting_adds_the_terms_of_domain_words_and_drops_stop_words():
    words = Segmenter(DICTIONARY)("油枕漏了 the Tanks leaked")
    assert {"储油柜", "油枕", "漏", "tank", "tank leak", "#leak"} <= set(words)
    assert not {"了", "the"} & set(words)


def test_without_pretreatment_the_text_is_taken_as_it_stands():
    words = Segmenter(DICTIONARY, pretreatment=False, pieces=False)("油枕了 the Tanks")
    assert set(words) == {"油", "枕", "了", "油枕", "枕了", "the", "tanks", "the tanks"}


def test_words_are_grouped_by_part_of_speech_in_both_languages():
    words = Tagger(DICTIONARY)("油枕严重损坏 the pump leaking badly")
    assert [word.text for word in words] == ["油枕", "严重", "损坏", "pump", "leaking", "badly"]
    thing, action, modifier = Role
    assert [word.role for word in words] == [thing, modifier, action, thing, action, modifier]


def test_a_word_is_left_out_wherever_it_stands_and_nowhere_else():
    _, without = Tagger({}).omissions("oil boils oil now", most=2)
    assert {word: rest.split() for word, rest in without.items()} == {
        "oil": ["boils", "now"],
        "boils": ["oil", "oil", "now"],
    }


def test_an_omission_reads_as_its_blanked_text_does():
    terms = {"主变": ["变压器"], "漏油": ["渗漏油"]}
    segment = Segmenter(terms)
    whole, without = Tagger(terms).omissions("主变油箱漏油，主变声音异常", most=9)
    assert "变压器" not in segment(without["主变"])
    for omission in whole, *without.values():
        assert segment(omission) == segment(omission[:])
