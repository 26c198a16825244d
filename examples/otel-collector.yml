# A starting point for the OpenTelemetry Collector's contrib distribution, as the receiver of `lakeflow-monitor export`.
# Keep the exporters that you need, and put TLS and authentication on the receiver before it faces a network.
# What the Collector accepts counts as sent, so give its exporters a persistent queue if a restart must lose nothing.
#
# These vendors need no Collector. None of the settings in this file was tried against a vendor.
#   Vendor         --endpoint                                     --headers
#   Datadog        https://otlp.datadoghq.com                     dd-api-key=<key>
#   New Relic      https://otlp.nr-data.net                       api-key=<license key>
#   Grafana Cloud  https://otlp-gateway-<zone>.grafana.net/otlp   Authorization=Basic%20<base64 of instance:token>
# Datadog may drop logs that are over 18 hours old. New Relic shows what it rejected later, as NrIntegrationError.
# Grafana takes only logs directly (--only logs), since its sums must be cumulative.
# Points are a build apart, so widen a query's window: last_over_time(lakeflow_pipeline_healthy[30m]).
receivers:
  otlp: {protocols: {http: {endpoint: "localhost:4318"}}}
processors:
  # For Grafana. It must remember a series from one export to the next.
  deltatocumulative: {max_stale: 25h}
exporters:
  splunk_hec:
    endpoint: https://splunk.example.com:8088/services/collector
    token: ${env:SPLUNK_HEC_TOKEN}
  azuremonitor:
    connection_string: ${env:APPLICATIONINSIGHTS_CONNECTION_STRING}
  otlphttp/grafana:
    endpoint: ${env:GRAFANA_OTLP_ENDPOINT}
    headers: {Authorization: "Basic ${env:GRAFANA_CREDENTIALS}"}
service:
  pipelines:
    logs: {receivers: [otlp], exporters: [splunk_hec, azuremonitor, otlphttp/grafana]}
    metrics: {receivers: [otlp], exporters: [splunk_hec, azuremonitor]}
    metrics/grafana: {receivers: [otlp], processors: [deltatocumulative], exporters: [otlphttp/grafana]}
