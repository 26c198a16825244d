"""The OTLP/HTTP receiver. The SDK encodes, compresses and retries; this says whether a request was accepted."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

import requests
from google.protobuf.message import DecodeError
from opentelemetry.exporter.otlp.proto.http import Compression
from opentelemetry.exporter.otlp.proto.http.log_exporter import OTLPLogExporter
from opentelemetry.exporter.otlp.proto.http.metric_exporter import OTLPMetricExporter
from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceResponse
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceResponse
from opentelemetry.sdk.logs import ReadableLogRecord
from opentelemetry.sdk.logs.export import LogRecordExportResult
from opentelemetry.sdk.metrics.export import MetricExportResult, MetricsData
from opentelemetry.util.re import parse_env_headers

from lakeflow_monitor import CommandError
from lakeflow_monitor.secrets import Secrets

FIXES = {
    401: "Check the key in the headers.",
    403: "Check the key in the headers.",
    404: "Check the endpoint. If it takes only metrics or only logs, pass --only.",
    429: "It is throttling.",
}


def read_headers(text: str, secrets: Secrets) -> dict[str, str]:
    """A secret in a value is filled in after the parsing, which would cut or change it. Any other holds pairs."""
    headers: dict[str, str] = {}
    for part in text.split(","):
        is_pair = "=" in part
        written = part if is_pair else secrets.resolve(part)
        pairs = parse_env_headers(written, liberal=True)
        if len(pairs) != sum(bool(pair.strip()) for pair in written.split(",")):
            raise CommandError("The headers must be name=value pairs with commas between, such as api-key=${KEY}.")
        headers |= {name: secrets.resolve(value) if is_pair else value for name, value in pairs.items()}
    return headers


class Receiver:
    def __init__(self, secrets: Secrets, endpoint: str, headers: str, timeout: float) -> None:
        # The SDK's messages quote the address and the headers.
        logging.getLogger("opentelemetry").setLevel(logging.CRITICAL + 1)
        endpoint = secrets.resolve_address(endpoint).rstrip("/")
        if not re.fullmatch(r"https?://[^\s?#]+", endpoint) or re.search(r"/v1/(metrics|logs|traces)$", endpoint):
            raise CommandError(
                "The endpoint must be an http or https address with no query, and without /v1/metrics or /v1/logs, "
                "such as http://collector:4318."
            )
        pairs = read_headers(headers, secrets)

        self.rejected = 0
        self._answer: requests.Response | None = None
        session = requests.Session()
        session.hooks["response"].append(lambda answer, **_: setattr(self, "_answer", answer))
        gzip = Compression.Gzip
        self._metrics = OTLPMetricExporter(
            f"{endpoint}/v1/metrics", headers=pairs, timeout=timeout, compression=gzip, session=session
        )
        self._logs = OTLPLogExporter(
            f"{endpoint}/v1/logs", headers=pairs, timeout=timeout, compression=gzip, session=session
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._metrics.shutdown()
        self._logs.shutdown()

    def send_metrics(self, data: MetricsData) -> None:
        is_sent = self._metrics.export(data) is MetricExportResult.SUCCESS
        with suppress(DecodeError):
            answer = ExportMetricsServiceResponse.FromString(self._acceptance(is_sent))
            self.rejected += answer.partial_success.rejected_data_points

    def send_logs(self, records: Sequence[ReadableLogRecord]) -> None:
        is_sent = self._logs.export(records) is LogRecordExportResult.SUCCESS
        with suppress(DecodeError):
            answer = ExportLogsServiceResponse.FromString(self._acceptance(is_sent))
            self.rejected += answer.partial_success.rejected_log_records

    def _acceptance(self, is_sent: bool) -> bytes:
        """The body of the last answer. The SDK's verdict is not enough: it takes a redirect for a success."""
        answer, self._answer = self._answer, None
        if answer is None or (answer.status_code < 300 and not is_sent):
            cause = "did not answer. Check the endpoint, its certificate and the network, or raise --timeout."
        elif answer.status_code >= 300:
            cause = f"answered {answer.status_code}. {FIXES.get(answer.status_code, 'Check the endpoint and its log.')}"
        elif answer.content and answer.headers.get("Content-Type", "").startswith("text/html"):
            cause = "answered with a web page. Check that the endpoint is the one for OTLP."
        else:
            return answer.content
        raise CommandError(f"The receiver {cause} The next run goes on from here.")
