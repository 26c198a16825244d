"""Local stand-ins for the services. Each refuses what its service's documentation says that it refuses."""

import email
import email.policy
import json
import re
import socket
import threading
import time
from collections import defaultdict
from dataclasses import dataclass
from html import unescape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from aiosmtpd.controller import Controller

# It is in every address, so that one search finds any that leaks.
SECRET = "S3CRET"
HANG, TRICKLE = "hang", "trickle"
TEAMS_HOST = "prod-1.westeurope.logic.azure.com"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@dataclass
class Received:
    """The title and the text as a person would see them, and what came over the wire."""

    title: str
    text: str
    payload: object


class Refusal(Exception):
    pass


def require(condition, status=400):
    if not condition:
        raise Refusal(status)


class Services:
    """One HTTP and one SMTP server. An inbox is named by the test, and `faults` says how it misbehaves."""

    def __init__(self, own_ports):
        self.inboxes = defaultdict(list)
        self.faults = {}
        self.refused = []
        self.incidents = {}
        self.requests = []
        self.arrivals = defaultdict(list)
        self.closing = threading.Event()
        self.http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.http.services = self
        threading.Thread(target=self.http.serve_forever, args=[0.02], daemon=True).start()
        self.smtp = Controller(self, "127.0.0.1", free_port(), server_hostname="mail", ready_timeout=60)
        own_ports.update([self.http.server_port, self.smtp.port])
        self.smtp.start()

    def close(self):
        self.closing.set()
        self.smtp.stop()
        self.http.shutdown()
        self.http.server_close()

    def address(self, inbox):
        """The inbox's name is its service, then optionally a word of its own: "slack" or "slack finance"."""
        service, token = inbox.split()[0], SECRET + inbox.replace(" ", "0")
        return {
            "slack": f"https://hooks.slack.com/services/T1/B1/{token}",
            "teams": f"https://{TEAMS_HOST}:443/workflows/{token}/triggers/manual/paths/invoke?api-version=1&sig={SECRET}",
            "pagerduty": token.ljust(32, "9"),
            "mail": f"mailto://127.0.0.1:{self.smtp.port}?from=monitor@example.com&to={token}@example.com",
            "webhook": f"json://127.0.0.1:{self.http.server_port}/{token}",
            "discord": f"discord://{'1' * 18}/{token}",
            "ping": f"http://127.0.0.1:{self.http.server_port}/{token}",
        }[service]

    def titles(self, inbox):
        return [message.title for message in self.inboxes[inbox]]

    def fault(self, inbox, content):
        fault = self.faults.get(inbox)
        return fault(content) if callable(fault) else fault

    def throttle(self, inbox, most, seconds):
        now = time.monotonic()
        require(sum(now - earlier < seconds for earlier in self.arrivals[inbox]) < most, 429)
        self.arrivals[inbox].append(now)

    def slack(self, inbox, body):
        payload = json.loads(body)
        (attachment,) = payload["attachments"]
        header, section, _ = blocks = attachment["blocks"]
        require(attachment["fallback"] and len(blocks) <= 50)
        require(0 < len(header["text"]["text"]) <= 150 and 0 < len(section["text"]["text"]) <= 3000)
        # One a second, with room for a short burst.
        self.throttle(inbox, 3, 1)
        return 200, Received(unescape(header["text"]["text"]), unescape(section["text"]["text"]), payload)

    def teams(self, inbox, body):
        require(len(body) <= 28_000, 413)
        payload = json.loads(body)
        (attachment,) = payload["attachments"]
        require(payload["type"] == "message" and attachment["contentType"] == "application/vnd.microsoft.card.adaptive")
        self.throttle(inbox, 4, 1)
        title, text = (block["inlines"][0]["text"] for block in attachment["content"]["body"][:2])
        return 202, Received(title, text, payload)

    def pagerduty(self, inbox, body):
        event = json.loads(body)
        require(len(body) <= 512_000 and len(event["routing_key"]) == 32 and len(event["dedup_key"]) <= 255)
        self.throttle(inbox, 120, 60)
        key = (inbox, event["dedup_key"])
        if event["event_action"] in ("resolve", "acknowledge"):
            incident = self.incidents.get(key, {"summary": "nothing"})
            incident.update({"is_open": False} if event["event_action"] == "resolve" else {"is_acknowledged": True})
        else:
            require(event["event_action"] == "trigger" and event["payload"]["source"])
            require(event["payload"]["severity"] in ("critical", "error", "warning", "info"))
            require(0 < len(event["payload"]["summary"]) <= 1024)
            incident = self.incidents[key] = {"summary": event["payload"]["summary"], "is_open": True}
        title, _, text = incident["summary"].partition(". ")
        return 202, Received(f"{event['event_action']} {title}", text, event)

    def open_incidents(self):
        return sorted(each["summary"].partition(". ")[0] for each in self.incidents.values() if each["is_open"])

    def webhook(self, inbox, body):
        payload = json.loads(body)
        return 200, Received(payload.get("title"), payload.get("message"), payload)

    def discord(self, inbox, body):
        payload = json.loads(body)
        require(len(payload["content"]) <= 2000)
        return 200, Received(*payload["content"].split("\r\n", 1), payload)

    def ping(self, inbox, body):
        return 200, Received("ping", "", None)

    async def handle_DATA(self, server, session, envelope):
        inbox = inbox_in(envelope.rcpt_tos[0])
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        if fault := self.fault(inbox, message["Subject"]):
            return f"{fault} Not taken for {envelope.rcpt_tos[0]}"
        self.inboxes[inbox].append(Received(str(message["Subject"]), message.get_body().get_content(), message))
        return "250 OK"


def inbox_in(text):
    return re.search(f"{SECRET}([a-z0]+)", text)[1].replace("0", " ")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        services, length = self.server.services, int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length:  # The sender was killed.
            return
        inbox = inbox_in(urlsplit(self.path).path + body.decode())
        services.requests.append((self.path, self.headers))
        fault = services.fault(inbox, body.decode())
        if fault == HANG:
            services.closing.wait()
        elif fault == TRICKLE:
            while not services.closing.wait(0.05):
                self.wfile.write(b"H")
        elif fault:
            self.answer(fault, f"No such hook: {self.path}")
        else:
            try:
                status, message = getattr(services, inbox.split()[0])(inbox, body)
            except Refusal as refusal:
                services.refused.append((inbox, *refusal.args))
                return self.answer(*refusal.args, "invalid_payload")
            services.inboxes[inbox].append(message)
            self.answer(status, "ok")

    do_GET = do_POST

    def answer(self, status, text):
        self.send_response(status)
        self.send_header("Content-Length", str(len(text)))
        self.send_header("Location", f"/{SECRET}ping0login")
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
