import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.extraction.annotations import Relation, Span
from knowledge.extraction.finding.learned import Learned, triples_of
from knowledge.extraction.finding.rules import RuleReader
from knowledge.extraction.finding.sentences import sentences
from knowledge.pack import Pack


def readings(pack, text):
    reader = RuleReader(pack)
    return [reader(*sentence) for sentence in sentences(text.split("\n"))]


def triples(pack, text, *relations):
    found = set()
    for reading in readings(pack, text):
        for triple in reading.triples:
            for name in triple.head, triple.tail:
                assert not name.span or reading.text.quote(name.span) == name.text
            if not relations or triple.relation in relations:
                found.add(" ".join(triple.words))
    return found


def test_equipment_parts_and_defects(pack):
    assert triples(pack, "220kV西郊变电站#2主变呼吸器硅胶变色，储油柜油位过低。") == {
        "#2主变 located_in 220kV西郊变电站",
        "#2主变 has_part 呼吸器",
        "呼吸器 has_part 硅胶",
        "硅胶 has_defect 变色",
        "#2主变 has_part 储油柜",
        "储油柜 has_defect 油位过低",
    }


@pytest.mark.parametrize(
    ("text", "defects"),
    [
        ("散热片和法兰锈蚀。", ["散热片 锈蚀", "法兰 锈蚀"]),
        ("A相套管无裂纹、无渗油，油箱锈蚀。", ["油箱 锈蚀"]),
        ("油箱渗油，均流罩破损。", ["油箱 渗油", "均流罩 破损"]),
        ("油箱正常，更换了锈蚀的螺栓。", ["螺栓 锈蚀"]),
        ("温度95℃，３号主變滲油。", ["３号主變 滲油"]),
        ("1号主变已停电。主变渗油。", ["1号主变 渗油"]),
        ("11号主变已停电。1号主变渗油。", ["1号主变 渗油"]),
        ("The bushing is cracked, with no oil leak.", ["bushing cracked"]),
        ("套管未发现放电痕迹。", []),
        ("检查冷却器有无异响。", []),
        ("若压力释放阀喷油，立即汇报。", []),
        ("硅胶变色超过2/3。", ["硅胶 变色超过2/3"]),
        ("建议跟踪套管渗油。", []),
        ("防止套管渗油。", []),
        ("主变局部放电试验合格。", []),
        ("断路器故障原因待查。", []),
    ],
)
def test_only_what_is_stated_is_a_defect(pack, text, defects):
    wanted = {defect.replace(" ", " has_defect ") for defect in defects}
    assert triples(pack, text, "has_defect") == wanted


def test_attributes_belong_to_what_a_heading_named(pack):
    text = (
        "城东110kV变电站新建工程\n站址位于苏州市吴中区金山路18号，采用单母线分段接线，未采用预制舱技术。\n"
        "一、1号主变\n型号：SZ11-50000/110，生产厂家：东方变压器有限公司，采购价格为286.5万元。\n"
        "2019年6月投运。"
    )
    assert triples(pack, text) == {
        "城东110kV变电站 project 城东110kV变电站新建工程",
        "城东110kV变电站新建工程 address 苏州市吴中区金山路18号",
        "城东110kV变电站新建工程 technology 单母线分段接线",
        "1号主变 located_in 城东110kV变电站",
        "1号主变 model SZ11-50000/110",
        "1号主变 maker 东方变压器有限公司",
        "1号主变 price 286.5万元",
        "1号主变 in_service 2019年6月",
    }


def test_equipment_in_prose_holds_only_for_its_paragraph(pack):
    assert triples(pack, "1号主变已停电。油箱正常。\n螺栓完好。") == {"1号主变 has_part 油箱"}


def test_a_line_that_is_mentioned_does_not_take_the_stations_place(pack):
    text = "巡视220kV滨江变电站。10kV青山线12号杆正常。1号主变正常。"
    assert triples(pack, text) == {
        "12号杆 located_in 10kV青山线",
        "1号主变 located_in 220kV滨江变电站",
    }
    assert [reading.station for reading in readings(pack, text)][1:] == [
        "10kV青山线",
        "220kV滨江变电站",
    ]


def test_tables_by_column_and_by_row(pack):
    text = (
        "序号\t设备名称\t规格型号\t生产厂家\t单价（万元）\n1\t巡检机器人\tSR-200\t/\t45\n"
        "设备名称\t3号电容器\t型号\tTBB10-4800"
    )
    assert triples(pack, text) == {
        "巡检机器人 model SR-200",
        "巡检机器人 price 45万元",
        "3号电容器 model TBB10-4800",
    }


def test_a_pack_without_wording_for_reports_borrows_it(pack):
    bare = Pack({name: part for name, part in pack.content.items() if name != "extraction"})
    assert triples(bare, "1号主变型号为SZ11。") == {"1号主变 model SZ11"}


def test_a_model_cannot_assert_what_the_sentence_denies(pack):
    class Eager:
        names = {"relations": ["has_defect"]}  # noqa: RUF012

        def extract(self, texts):
            for tail in Span(7, 9, "defect"), Span(10, 12, "defect"):
                texts[0].confidence[Relation(Span(4, 6, "part"), "has_defect", tail)] = 0.9
            return texts

    (found,) = triples_of(readings(pack, "1号主变油箱无渗油，发黏。"), Learned(Eager(), None))
    assert [t.words for t in found] == [
        ("1号主变", "has_part", "油箱"),
        ("油箱", "has_defect", "发黏"),
    ]


PIECES = "主变 1号 A相 套管 渗油 无 型号 SZ11 ： 单价（万元） 45"
PIECES += " 城东变电站 新建工程 ℃ ㎸ ① ， 。 bushing leak"


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(), *" \t\n\u200b\u3000"]), max_size=14))
def test_any_text_gives_spans_that_quote_it_and_that_a_model_can_read(pack, pieces):
    text = "".join(pieces)
    triples(pack, text)  # checks each span
    for reading in readings(pack, text):
        for hint in reading.text.hints:
            assert reading.text.in_characters(reading.text.in_units(hint)).overlaps(hint)
