"""A small inventory, as a utility would keep it."""

import io
from datetime import date

from xlsxwriter import Workbook

from knowledge.assets.merging import Plan
from knowledge.assets.rows import read_inventory
from tests.helpers import quietly

LISTED = """变电站,间隔,设备名称,设备类型,电压等级,型号,实物ID
110kV城东变电站,1号主变间隔,#1主变,油浸式变压器,交流110kV,SZ11-50000/110,ZB-0001
110kV城东变电站,1号主变间隔,A相避雷器,避雷器,110kV,,
110kV城东变电站,2号主变间隔,2号主变压器,主变压器,110kV,SZ11-50000/110,ZB-0002
110kV城东变电站,2号主变间隔,A相避雷器,避雷器,110kV,,
110kV城东变电站,滨河线间隔,110kV滨河线1101断路器,断路器,110,LW36-126,01M00000012345678
110kV城东变电站,,10kV 1号电容器,电容器,10kV,,
110kV城东变电站,,35kV 1号电容器,电容器,35kV,,
110kV城东变电站,,10kV Ⅰ母PT,电压互感器,10kV,,
110kV城东变电站,,1号站用变,干式变压器,10kV,,
35kV西山变,,1号主变,主变压器,35kV,SCB13-2500/35,ZB-0003
35kV西山变,,1号电抗器,干式电抗器,35kV,,
220kV北郊变,,1号主变,油浸式变压器,220kV,,ZB-0004
220kV北郊变,,2号主变,油浸式变压器,220kV,,ZB-0005
220kV北郊变,,2201开关,SF6断路器,220kV,,
10kV城东线,,12号杆,杆塔,10kV,,
110kV城东线,,12号杆塔,杆塔,110kV,,
"""


def plan_of(pack, content, name="台账.csv", station=""):
    content = content.encode() if isinstance(content, str) else content
    return Plan(pack, read_inventory(content, name, station), quietly)


def take_in(pack, content=LISTED, **options):
    plan = plan_of(pack, content, **options)
    summary = plan.summary()
    plan.carry_out(quietly)
    return summary


def workbook():
    """A title, merged cells, a total, a sheet for each kind, and a sheet of notes."""
    content = io.BytesIO()
    with Workbook(content) as book:
        book.add_worksheet("填表说明").write(0, 0, "请勿改动表头")
        sheet = book.add_worksheet("变压器")
        sheet.merge_range(0, 0, 0, 6, "某供电公司变压器台账")
        sheet.write_row(
            1, 0, ["序号", "所属电站", "运行名称", "额定电压(kV)", "制造厂", "投运时间", "冷却方式"]
        )
        sheet.merge_range(2, 1, 3, 1, "110kV城东变电站")
        for row, name in (2, "#1主变"), (3, "#2主变"):
            sheet.write(row, 0, row - 1)
            sheet.write_row(row, 2, [name, "110/35/10", "甲厂"])
        sheet.write_datetime(2, 5, date(2015, 6, 30), book.add_format({"num_format": "yyyy/m/d"}))
        sheet.write_row(3, 5, ["2018年3月", "ONAN"])
        sheet.write_row(4, 0, ["合计", "", 2])
        sheet = book.add_worksheet("真空断路器")
        sheet.write(0, 0, "国网某市供电公司35kV西山变电站设备台账")
        sheet.write_row(1, 0, ["调度编号", "电压等级", "资产编号"])
        sheet.write_row(2, 0, [301, 35, 20240001])
    return content.getvalue()
