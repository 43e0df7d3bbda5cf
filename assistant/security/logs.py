"""Log records in which users' text cannot pass for a record of its own, or steer a terminal."""

import logging
import re

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """Only a record's first line starts at the margin."""
        text = CONTROL.sub(lambda found: ascii(found[0])[1:-1], super().format(record))
        return text.replace("\n", "\n    ")
