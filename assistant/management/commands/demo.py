from typing import Any

from assistant.management.base import ReplyingCommand
from assistant.people import samples


class Command(ReplyingCommand):
    help = "Make one user of each role, with random passwords, and some marked sample history."

    def handle(self, **options: Any) -> None:
        self.start()
        for username, password in samples.make().items():
            if self.as_json:
                self.write_json({"username": username, "password": password})
            else:
                self.stdout.write(f"{username:16} password {password}")
