version: 2

models:
  - name: int_lakeflow__alert_conditions
    description: >
      One row per condition that held when the monitor last built, with one page for each cause. When its cause ends, a ticket
      that is still open becomes a page under the same id. An outage is open for as long as it stands for any fault.
