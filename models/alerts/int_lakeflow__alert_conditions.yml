version: 2

models:
  - name: int_lakeflow__traced_faults
    description: >
      One row per fault, under the id that its alert was first given, with the fault upstream that explains it. Only an open
      page that stops a whole pipeline, and is not muted, explains another. Of several, the one furthest up does.
    columns:
      - {name: is_told, description: Whether it is a page and is not muted.}

  - name: int_lakeflow__outage_members
    description: >
      One row per fault that is part of an outage, with the id that the outage was first given. An outage is a wave of
      int_lakeflow__incident_causes of which enough pipelines would page. A pipeline whose error changes leaves it.
    columns:
      - {name: is_snoozed, description: Whether the outage is.}

  - name: int_lakeflow__alert_conditions
    description: >
      One row per condition that held when the monitor last built, with one page for each cause across pipelines. When its
      cause ends, a ticket that is still open becomes a page under the same id. An outage has an owner only if all its
      pipelines have the same one.
