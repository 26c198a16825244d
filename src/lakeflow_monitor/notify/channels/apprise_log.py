"""Apprise logs addresses, and only its log says why a message failed. This keeps the why and drops the rest."""

import logging
import re
import threading

from lakeflow_monitor.notify.channels import SendError
from lakeflow_monitor.notify.channels.http import hide_urls_from_logs

HTTP_STATUS = re.compile(r"^Failed to send.*error=([345]\d\d)\b")
SMTP_STATUS = re.compile(r"^Socket Exception: .*?\(([45]\d\d), b['\"]")


class Failures(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._this_thread = threading.local()

    def take_over(self) -> None:
        logger = logging.getLogger("apprise")
        logger.handlers, logger.propagate = [self], False
        logger.setLevel(logging.DEBUG)
        hide_urls_from_logs()

    def emit(self, record: logging.LogRecord) -> None:
        if found := HTTP_STATUS.match(record.getMessage()):
            self._this_thread.failure = SendError.from_status(int(found[1]))
        elif found := SMTP_STATUS.match(record.getMessage()):
            self._this_thread.failure = SendError(
                f"The mail server answered {found[1]}. Check the login, the sender and the recipients.",
                is_about_message=found[1] in ("550", "552", "554"),
                is_about_content=found[1] in ("552", "554"),
            )

    def latest(self) -> SendError:
        """Each send has a thread of its own."""
        return getattr(self._this_thread, "failure", SendError.no_answer())


FAILURES = Failures()
