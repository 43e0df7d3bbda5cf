"""The installed command on an empty folder, with real processes and a real browser."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from deploy.stack import start
from tests.assistant.filing import picture
from tests.helpers import DECIDED, JOB, OFF_TOPIC, OPEN
from tests.servers import free_port, scratch_stack

BIN = Path(sys.executable).parent
WAIT = 180
expect.set_options(timeout=WAIT * 1000)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Site:
    def __init__(self, home, encoder):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {"XUNJIAN_HOME": str(home), "XUNJIAN_ENCODER": encoder}
        self.env["DJANGO_SETTINGS_MODULE"] = "assistant.settings"
        self.passwords = []

    @contextmanager
    def serving(self, **env):
        command = BIN / "xunjian", "serve", "--port", str(self.port)
        with running(*command, env=self.env | env, stdout=subprocess.PIPE) as server:
            while self.url not in (line := server.stdout.readline()):
                assert line, "the server stopped"
                self.passwords += re.findall(r"password (\S+)", line)
            yield server

    def log_in(self, page):
        page.goto(self.url)
        page.get_by_label("用户名").fill("admin")
        page.get_by_label("密码").fill(self.passwords[0])
        page.get_by_role("button", name="登录").click()
        page.get_by_role("link", name="新对话").click()
        expect(page.locator("#welcome")).to_be_visible()


@pytest.fixture(scope="module")
def site(tmp_path_factory, tiny_encoder):
    """A site that was served once, until its background training ended."""
    site = Site(tmp_path_factory.mktemp("site") / "home", tiny_encoder)
    with site.serving() as server:
        while "All models are ready" not in (line := server.stdout.readline()):
            assert line, "the server stopped"
    return site


@pytest.fixture
def page(program):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 740}, locale="zh-CN")
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        yield page
        assert errors == []


def say(page, text):
    cards = page.locator(".card")
    count = cards.count()
    page.locator("#text").fill(text)
    page.keyboard.press("Enter")
    expect(cards).to_have_count(count + 1)
    return cards.last


def test_chat_on_a_phone(site, page):
    with site.serving():
        site.log_in(page)
        card = say(page, DECIDED)
        expect(card.locator(".verdict")).to_contain_text("严重缺陷等级 · 已按标准判定")
        expect(card.locator(".clause strong")).to_have_text(["D0691"])
        expect(card.locator("mark.thing")).to_have_text(["主变", "油箱"])
        expect(card.locator(".path .word")).to_have_text(["主变", "漏油"])
        expect(card.locator(".opinion")).to_contain_text("ernie-cnn")

        expect(say(page, OPEN).locator(".possible")).to_have_text("可能是：一般、严重、危急")
        page.get_by_role("button", name="油流").click()
        expect(page.locator(".card .escalation")).to_contain_text("危急")

        expect(say(page, JOB).locator(".verdict .level")).to_have_text("IV 级")
        expect(say(page, OFF_TOPIC).locator(".level, .clause")).to_have_count(0)
        card = say(page, "<img src=x>2号主变吸湿器的硅胶罐裂了")
        expect(card.locator(".quoted")).to_contain_text("<img src=x>")
        assert page.evaluate("scroller.scrollWidth <= scroller.clientWidth")

        page.locator("#text").fill("草稿")
        page.reload()
        expect(page.locator(".card")).to_have_count(6)
        expect(page.locator("#text")).to_have_value("草稿")

    expect(page.locator("#offline")).to_be_visible()
    page.locator("#text").fill("3号主变油箱冒烟")
    page.keyboard.press("Enter")
    with site.serving():
        page.reload()
        expect(page.locator(".card")).to_have_count(7)
        expect(page.locator(".card").last).to_contain_text("D0696")
        expect(page.locator("#outbox .said")).to_have_count(0)
    assert len(site.passwords) == 1


def test_the_explorer_opens_from_a_card_and_works_by_keyboard(site, page):
    def choose(name):
        page.locator("#panel a").filter(has_text=re.compile(f"^{name}")).first.press("Enter")

    with site.serving():
        site.log_in(page)
        say(page, DECIDED).get_by_role("link", name="在知识图谱中查看").click()
        choose("渗漏油现象")
        expect(page.locator("#panel h2")).to_have_text("渗漏油 现象")
        expect(page.locator("#panel h2")).to_be_focused()
        count = page.locator(".entry").count()
        page.get_by_role("button", name="更多").first.press("Enter")
        expect(page.locator(".entry")).to_have_count(count + 20)
        page.get_by_role("button", name="从这里找路径").press("Enter")
        page.keyboard.type("油浸变压器\n")
        choose("油浸变压器设备种类")
        expect(page.locator(".steps .entry").last).to_contain_text("油浸变压器")
        page.go_back()
        expect(page.locator("#panel h2")).to_have_text("搜索结果")
        assert page.evaluate("side.scrollWidth <= side.clientWidth")


def confirm_a_word_of_the_input_method(page):
    """Enter as Chromium sends it during composition, then as Safari sends it just after."""
    browser, enter = page.context.new_cdp_session(page), {"type": "keyDown", "key": "Enter"}
    page.locator("#text").focus()
    browser.send("Input.imeSetComposition", {"text": "zb", "selectionStart": 2, "selectionEnd": 2})
    browser.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 13})
    browser.send("Input.insertText", {"text": "主变"})
    browser.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})


def test_the_form_on_a_phone_and_in_english(site, page):
    form = page.locator(".draft").first

    def field(name):
        return form.locator(f"[name={name}]")

    def show(pane):
        page.locator(f"#panes [value={pane}]").click()

    with site.serving():
        site.log_in(page)
        confirm_a_word_of_the_input_method(page)
        assert page.locator("#text").input_value() == "主变"
        assert page.locator(".said").count() == 0

        say(page, "220kV青墩变" + OPEN).get_by_role("button", name="填写表单").click()
        field("station").fill("菱塘变")
        show("chat")
        expect(say(page, "每9秒一滴，油位正常").locator(".outlook")).to_contain_text("D0691")
        expect(field("level")).to_have_value("一般")
        show("forms")
        field("level").select_option("严重")
        photo = {"name": "a.png", "mimeType": "image/png", "buffer": picture()}
        form.locator("[type=file]").set_input_files(photo)
        expect(form.locator("img")).to_have_count(1)

        page.reload()
        show("forms")
        expect(field("station")).to_have_value("菱塘变")
        expect(form.locator(".misfit")).to_contain_text("一般")
        field("override_reason").fill("在扩大")
        assert page.evaluate("forms.scrollWidth <= forms.clientWidth")

        # The report arrives, but its answer is lost.
        page.route("**/reports/", lambda route: (route.fetch(), route.abort()), times=1)
        form.get_by_role("button", name="提交").click()
        expect(form.locator(".outcome")).to_contain_text("还没有提交成功")
        page.reload()
        expect(form.locator("img[src*=photos]")).to_have_count(1)
        expect(form.locator(".state")).to_have_text("待确认")

        say(page, "现在成油流了")
        show("forms")
        expect(form.locator(".news")).to_be_visible()
        form.get_by_role("button", name="修改报告").click()
        form.get_by_role("button", name="改为“危急”").click()
        form.get_by_role("button", name="提交").click()
        expect(form.locator(".brief")).to_contain_text("危急 #1 菱塘变")
        (report,) = page.request.get(f"{site.url}/api/v1/reports/").json()["results"]
        assert [event["note"] for event in report["events"]] == ["在扩大", ""]

        page.get_by_role("link", name="新对话").click()
        expect(say(page, "菱塘变#1主变油箱渗油").locator(".already-open")).to_contain_text("#1")

        page.locator(".menu summary").click()
        page.get_by_role("button", name="English").click()
        page.get_by_role("link", name="New chat").click()
        card = say(page, "No. 2 main transformer tank is leaking oil")
        card.get_by_role("button", name="streaming").click()
        expect(page.locator(".card .escalation")).to_contain_text("critical")
        expect(field("level")).to_have_value("危急")
        shown = page.locator("#workspace").text_content() + field("part").input_value()
        assert re.findall("[\u4e00-\u9fff]+", shown) == []
        expect(page.locator(".standing")).to_contain_text("Nobody has seen it yet")
        expect(page.locator("#waiting")).to_have_class("unseen")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

        page.goto(f"{site.url}/audits/")
        log = f"text,level\n{DECIDED},一般".encode()
        page.set_input_files(
            "[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": log}
        )
        page.locator("main form button").click()
        expect(page.locator(".tally .too_low strong")).to_have_text("1")


def test_a_celery_worker_gives_the_same_reply_as_the_command_line(site, page, program, tmp_path):
    port = free_port()
    redis = {"REDIS_URL": f"redis://127.0.0.1:{port}/0"}
    broker = program("redis-server"), "--bind", "127.0.0.1", "--port", str(port)
    with site.serving(**redis):
        site.log_in(page)
        alone = say(page, "1号主变油箱冒烟")  # with neither Redis nor a worker
        expect(alone.locator(".escalation")).to_contain_text("危急")
        expect(alone).to_contain_text("只依据标准")
        login = {"username": "admin", "password": site.passwords[0]}
        token = page.request.post(f"{site.url}/api/v1/token/", data=login).json()["token"]
        headers = {"Authorization": f"Token {token}"}
        url = f"{site.url}/api/v1/assessments/"
        early = page.request.post(url, data={"text": OPEN}, headers=headers).json()
        early = page.request.get(early["url"], headers=headers).json()
        assert (early["type_model"], early["opinion"]["status"]) == (None, "pending")

        worker = BIN / "xunjian", "worker", "assess"
        with running(*broker, cwd=tmp_path), running(*worker, env=site.env | redis):
            expect(alone.locator(".opinion")).to_contain_text("ernie-cnn")
            expect(alone).not_to_contain_text("只依据标准")
            expect(say(page, OPEN).locator(".opinion")).to_contain_text("ernie-cnn")
            over_rest = page.request.get(early["url"], headers=headers).json()

    printed = subprocess.check_output([BIN / "xunjian", "assess", OPEN, "--json"], env=site.env)
    on_command_line = json.loads(printed)
    assert on_command_line["opinion"]["status"] == "given"
    assert {name: over_rest[name] for name in on_command_line} == on_command_line


def test_a_site_moves_to_postgresql_retrains_there_and_outlives_a_restart(site, page):
    def xunjian(*command, **env):
        subprocess.run([BIN / "xunjian", *command], env=site.env | env, check=True)

    def retrain():
        page.goto(f"{url}/admin/training/labelset/")
        form = {
            "csrfmiddlewaretoken": page.locator("[name=csrfmiddlewaretoken]").first.input_value()
        }
        started = page.request.post(f"{url}/admin/training/run/start/job_level/", form=form)
        return started.url.removesuffix("change/"), form

    def until(condition):
        deadline = time.monotonic() + WAIT
        while not condition():
            assert time.monotonic() < deadline
            page.wait_for_timeout(100)

    def reaches(run, stage):
        until(lambda: page.request.get(f"{run}progress/").json()["stage"].startswith(stage))

    with site.serving():
        site.log_in(page)
        say(page, "7号主变油箱冒烟")
        chat = page.url.removeprefix(site.url)
        xunjian("backup", archive := Path(site.env["XUNJIAN_HOME"]).with_suffix(".zip"))
    with scratch_stack(site.env) as stack:
        url = f"http://127.0.0.1:{stack.ports.web}"
        xunjian("restore", archive, **stack.env)
        stack.start_site()
        page.goto(url + chat)  # still logged in
        expect(page.locator(".card .escalation")).to_contain_text("危急")

        stack["postgresql"].stop()
        assert [page.request.get(f"{url}/{it}z").status for it in ("health", "ready")] == [200, 503]
        start(stack["postgresql"])
        expect(say(page, JOB).locator(".opinion")).to_contain_text("ernie-cnn")

        killed, _form = retrain()
        reaches(killed, "running")
        stack.trainer.kill()  # as Linux does when memory runs out
        reaches(killed, "failed")
        start(stack.trainer)
        run, form = retrain()
        reaches(run, "candidate")
        page.request.post(f"{run}act/", form=form | {"action": "promote"})
        page.goto(url + chat)
        expect(say(page, JOB).locator(".opinion")).to_contain_text("ernie-cnn")
        loaded = f'"tag">job_level-{run.split("/")[-2]}<'
        until(lambda: loaded in page.request.get(f"{url}/status/").text())
        metrics = page.request.get(f"{url}/metrics").text()
        assert 'xunjian_service_up{service="redis"} 1.0' in metrics
        assert 'xunjian_training_runs{status="failed"} 1.0' in metrics


def test_a_decided_text_loads_no_torch(site):
    command = sys.executable, "-X", "importtime", "-m", "assistant.cli", "assess", DECIDED
    done = subprocess.run(command, env=site.env, capture_output=True, text=True, check=True)
    imported = re.findall(r"\| +(\S+)$", done.stderr, re.MULTILINE)
    assert "classifiers.gcn.model" in imported
    assert "torch" not in imported


def test_choosing_a_file_in_the_admin_fills_no_other_field(site, page):
    with site.serving():
        site.log_in(page)
        page.goto(f"{site.url}/admin/assets/asset/import/")
        inventory = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"name"}
        page.set_input_files("[type=file]", inventory)
        assert page.locator("[name=station]").input_value() == ""
