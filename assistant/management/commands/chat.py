import sys
from typing import Any

from django.utils.translation import override

from assistant.errors import Refusal, checked_text
from assistant.management.base import ReplyingCommand
from assistant.replies.assessor import Assessor
from assistant.replies.naming import language_of
from knowledge.editing.continuing import resumed
from knowledge.store import current_name


class Command(ReplyingCommand):
    help = "Chat on standard input, one message a line. An empty line starts a new conversation."

    def handle(self, **options: Any) -> None:
        assessor, topic = self.start(), None
        inventory = assessor.inventory
        if sys.stdin.isatty():
            self.stderr.write("请描述缺陷或作业。空行开始新对话，Ctrl-D 退出。", str)
        for line in sys.stdin:
            if assessor.pack.version != current_name():
                assessor = Assessor()
            if not line.strip():
                topic, inventory = None, assessor.inventory
                continue
            with override(language_of(f"{topic.text if topic else ''} {line}")):
                try:
                    text = checked_text(line)
                    if topic and topic.pack is not assessor.pack:
                        begun = topic.pack.version, topic.messages
                        topic = resumed(assessor.pack, *begun, text, topic.inventory)
                    reply, topic = assessor.assess(text, topic, inventory)
                except Refusal as refusal:
                    self.write_refusal(refusal)
                else:
                    inventory = inventory and inventory.after(line)
                    self.write_reply(assessor.completed(reply))
