"""Times importing an inventory, and replies that name its assets, as it grows.

XUNJIAN_HOME=<an empty scratch folder> python -m benchmarks.assets
"""

import io
import os
import random
import statistics
import time
from itertools import islice, product

import django

SIZES = (0, 1_000, 100_000)
IN_A_STATION, TEXTS = 50, 200
SYLLABLES = (
    "青菱梅横澄芦尚茶临墩塘泾湖墟港圩桥溪岭浦洲湾峰桃柳槐杏荷枫燕鹤鹿凤麟锦秀昌泰宁康瑞祥兴隆盛"
)
NAMES = [f"{first}{second}变" for first, second in product(SYLLABLES, repeat=2)]
WORDINGS = {
    "station and name": "{station}{unit}号主变油箱漏油，每{n}秒一滴",
    "name alone": "{unit}号主变油箱漏油，每{n}秒一滴",
    "code": "ZB{index:05}0{unit} 油箱漏油，每{n}秒一滴",
}


def inventory(size: int) -> bytes:
    """Every station has the same names, which is the worst case for a name alone."""
    from knowledge.files.spreadsheets import Line, Sheet, write_xlsx

    def rows(index: int, station: str) -> list[list[str]]:
        names = [(f"#{n}主变", "油浸式变压器") for n in (1, 2)]
        names += [(f"{NAMES[index - n][:2]}线{100 + n}开关", "SF6断路器") for n in range(3, 51)]
        return [
            [station, f"{name[:-2]}间隔", name, kind, "110kV", f"ZB{index:05}{n:02}", "2015-06-30"]
            for n, (name, kind) in enumerate(names, 1)
        ]

    header = ["变电站", "间隔", "设备名称", "设备类型", "电压等级", "设备编码", "投运日期"]
    stations = islice(enumerate(NAMES), size // IN_A_STATION)
    lines = [header, *(row for station in stations for row in rows(*station))]
    content = io.BytesIO()
    write_xlsx(content, [Sheet("", [20] * len(header), map(Line, lines))])
    return content.getvalue()


def time_import(content: bytes) -> str:
    from knowledge.assets.merging import Plan
    from knowledge.assets.rows import read_inventory
    from knowledge.store import current_pack

    start = time.process_time()
    plan = Plan(current_pack(), read_inventory(content, "inventory.xlsx"), lambda *_: None)
    planned = time.process_time()
    plan.carry_out(lambda *_: None)
    return f"{planned - start:.1f} s to preview, {time.process_time() - planned:.1f} s to store"


def time_replies(size: int, wording: str) -> str:
    from assistant.replies.assessor import Assessor

    chance, timings, resolved = random.Random(size), [], 0
    for n in range(TEXTS):
        index = chance.randrange(max(1, size // IN_A_STATION))
        text = wording.format(station=NAMES[index], index=index, unit=n % 2 + 1, n=n + 1)
        start = time.process_time()
        reply, _topic = Assessor(with_models=False).read(text)
        timings.append(time.process_time() - start)
        resolved += any(finding["asset_record"] for finding in reply["findings"])
    first, median = timings[0] * 1000, statistics.median(timings) * 1000
    return f"median {median:.2f} ms, first {first:.0f} ms, {resolved} of {TEXTS} resolved"


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "assistant.settings"
    django.setup()
    from assistant.bootstrap import prepare_site

    prepare_site()
    for size in SIZES:
        if size:
            content = inventory(size)
            print(f"{size} assets, importing: {time_import(content)}")
            print(f"{size} assets, importing again: {time_import(content)}")
        for name, wording in WORDINGS.items():
            print(f"{size} assets, {name}: {time_replies(size, wording)}")


if __name__ == "__main__":
    main()
