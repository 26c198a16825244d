version: 2

models:
  - name: int_lakeflow__notifications
    description: >
      One row per thing that an address was told about an alert, written after the service accepted it. The command
      lakeflow-monitor notify appends to it, and sends what it lacks. It survives --full-refresh.
    columns:
      - name: event
        description: >
          opened; paged, when a ticket became a page; closed; or missed, when one message told of both the opening and
          the closing. Two kinds have no address: started marks the first run with a routes file, and settled a closed
          alert of which that file has nobody left to tell.
      - {name: alert_id, description: "With opened_at, the row of alert_history. Null for started."}
      - {name: opened_at, description: When the alert opened. Null for started.}
      - {name: rule, description: "{{ doc('lakeflow_rule') }}"}
      - {name: severity, description: Whether it was told as a page or as a ticket.}
      - {name: address_digest, description: A one-way hash of the address. The address itself is never stored.}
      - {name: destination, description: "The route's number, the names of the address's secrets, and the service."}
      - {name: labels, description: "For Alertmanager, the labels as JSON, which it needs again to resolve the alert. Otherwise null."}
      - {name: recorded_at, description: When the row was written.}
      - {name: routes_digest, description: "A one-way hash of the routes file's matches and addresses. Null before format 3."}
