"""An OTLP/HTTP receiver on loopback, which holds each request to the strictest of the vendors' documented limits."""

import gzip
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from opentelemetry.proto.collector.logs.v1.logs_service_pb2 import ExportLogsServiceRequest
from opentelemetry.proto.collector.metrics.v1.metrics_service_pb2 import ExportMetricsServiceRequest
from opentelemetry.proto.metrics.v1.metrics_pb2 import AGGREGATION_TEMPORALITY_DELTA

HANG = "hang"


def attributes(item):
    found = {pair.key: getattr(pair.value, pair.value.WhichOneof("value")) for pair in item.attributes}
    assert all(len(value) <= 4095 for value in found.values() if isinstance(value, str)), "an attribute is too long"
    return found


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        server.requests.append(self.path)
        server.headers = self.headers
        answer = server.answer(self.path) or 200
        if answer == HANG:
            server.closing.wait()
            return
        status, headers, content = answer if isinstance(answer, tuple) else (answer, {}, b"")
        if answer == 200:
            try:
                assert self.headers["Content-Type"] == "application/x-protobuf"
                body = gzip.decompress(body)
                assert len(body) <= 500_000, "the request is too large"
                {"/v1/metrics": server.take_metrics, "/v1/logs": server.take_logs}[self.path](body)
            except AssertionError as error:
                server.violations.append(str(error))
                status = 400
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class OtlpServer(ThreadingHTTPServer):
    """`answer(path)` may give a status, HANG, or (status, headers, body) in the place of taking a request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answer = lambda path: None
        self.closing = threading.Event()
        self.requests, self.violations, self.logs, self.points = [], [], [], {}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def server_close(self):
        self.closing.set()
        self.shutdown()
        super().server_close()

    def take_metrics(self, body):
        (resource,) = ExportMetricsServiceRequest.FromString(body).resource_metrics
        for metric in resource.scope_metrics[0].metrics:
            kind = metric.WhichOneof("data")
            assert kind == "gauge" or metric.sum.aggregation_temporality == AGGREGATION_TEMPORALITY_DELTA
            for point in getattr(metric, kind).data_points:
                second = point.time_unix_nano // 10**9
                assert time.time() - 3600 < second < time.time() + 600, "a point is too old, or ahead"
                assert kind == "gauge" or 0 < point.start_time_unix_nano <= point.time_unix_nano
                # Of the points of one series and second, the last wins.
                self.points[metric.name, frozenset(attributes(point).items()), second] = point.as_double

    def take_logs(self, body):
        (resource,) = ExportLogsServiceRequest.FromString(body).resource_logs
        records = resource.scope_logs[0].log_records
        assert len(records) <= 1000, "too many records"
        self.logs += [
            attributes(record)
            | {"event": record.event_name, "body": record.body.string_value, "nanos": record.time_unix_nano}
            | {"level": record.severity_text}
            for record in records
        ]

    def series(self, name, by):
        return [(dict(labels).get(by), value) for (each, labels, _), value in self.points.items() if each == name]

    def latest(self, name, by="pipeline_name"):
        return dict(self.series(name, by))

    def totals(self, name, by="table_name"):
        totals = Counter()
        for key, value in self.series(name, by):
            totals[key] += value
        return dict(totals)

    def logged(self, event, attribute):
        return sorted(record[attribute] for record in self.logs if record["event"] == event)
