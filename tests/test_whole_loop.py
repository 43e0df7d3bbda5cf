"""Three people in a real browser, from a message in chat to a better model and back."""

import socket
import threading

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from assistant import tasks
from assistant.models import Team
from training import runs
from training.models import Example, Task
from training.retraining import generated

NEST = "2号主变油箱上挂着马蜂窝"
RIGHT_TYPE = "污秽异物与环境"
expect.set_options(timeout=180_000)


def in_a_thread(*command):
    """A child process would not see this test's database."""
    tasks._background.submit(tasks.run_here, tasks.run_command, *command)


@pytest.fixture
def url(small_site, settings, django_user_model):
    settings.XUNJIAN_COMMAND_RUNNER = f"{__name__}.in_a_thread"
    team, make = Team.objects.create(name="north"), django_user_model.objects.create_user
    for role in "inspector", "supervisor":
        make(role, password="secret").memberships.create(team=team, role=role)
    make("admin", password="secret", is_staff=True)
    # The first model sees few examples, so that its successor clears the gate by more than luck.
    generated.refresh(small_site, Task.DEFECT_TYPE)
    withheld = list(Example.objects.filter(part="train").values_list("id", flat=True))[12:]
    Example.objects.filter(id__in=withheld).update(discarded=True)
    runs.train(small_site, runs.FAST)
    Example.objects.update(discarded=False)
    config = uvicorn.Config("assistant.asgi:application", lifespan="off", log_config=None)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def log_in(url, program):
    errors = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))

        def log_in(name, start):
            page = browser.new_page(locale="zh-CN", base_url=url)
            page.set_default_timeout(180_000)
            page.on("pageerror", errors.append)
            page.goto(f"/login/?next={start}")
            page.get_by_label("用户名").fill(name)
            page.get_by_label("密码").fill("secret")
            page.get_by_role("button", name="登录").click()
            return page

        yield log_in
    assert errors == []


def test_from_chat_to_a_changed_answer_and_back(log_in):
    def ask():
        inspector.get_by_role("link", name="新对话").click()
        expect(inspector.locator("#welcome")).to_be_visible()
        inspector.locator("#text").fill(NEST)
        inspector.keyboard.press("Enter")
        return inspector.locator(".card .finding .chosen").inner_text()

    inspector = log_in("inspector", "/chat/")
    assert (first_answer := ask()) != RIGHT_TYPE
    expect(inspector.locator(".card .escalation")).to_be_visible()

    supervisor = log_in("supervisor", "/queue/")
    supervisor.get_by_text(NEST).first.click()
    supervisor.locator("[name=level]").select_option("严重")
    supervisor.locator("[name=defect_type]").select_option(RIGHT_TYPE)
    supervisor.locator("[name=note]").fill("属于异物，尽快清除")
    supervisor.get_by_role("button", name="确认", exact=True).click()
    expect(inspector.get_by_text("属于异物，尽快清除")).to_be_visible()

    admin = log_in("admin", "/admin/training/labelset/")
    types = admin.locator("[data-set=defect_type]")
    types.get_by_role("link", name="待审队列").click()
    row = admin.locator(".row")
    expect(row).to_contain_text("主管的决定 · supervisor")
    expect(row).to_be_focused()
    admin.keyboard.press("Enter")
    expect(row).to_have_attribute("data-saved", "")

    admin.go_back()
    types.get_by_role("button", name="重新训练").click()
    expect(admin.locator("#state")).to_have_text("候选")
    expect(admin.locator("#changed tr", has_text=NEST)).to_contain_text(f"✓ {RIGHT_TYPE}")
    assert (
        admin.evaluate(
            "Chart.getChart(document.querySelector('[data-chart=map]')).data.datasets.length"
        )
        > 1
    )
    assert ask() == first_answer

    admin.get_by_role("button", name="上线").click()
    expect(admin.locator("#state")).to_have_text("在用")
    assert ask() == RIGHT_TYPE

    admin.get_by_role("button", name="回退到").click()
    expect(admin.locator("#state")).to_have_text("已回退")
    assert ask() == first_answer
