# lakeflow-monitor notify --routes examples/routes.yml --dry-run
# The first route that matches takes the alert. Each ${NAME} comes from the environment, or from --secret-scope.
routes:
  - match: {owner: finance-data, severity: page}
    pagerduty: ${FINANCE_PAGERDUTY_KEY}
    to: ${FINANCE_SLACK}

  - match: {owner: finance-data}
    to: ${FINANCE_SLACK}

  - match: {pipeline_name: "[dev *"}
    to: []

  - match: {tier: [1, 2]}
    alertmanager: ${ALERTMANAGER_URL}

  # The rest, with the alerts that have no owner, such as monitor_stale.
  - to:
      - ${PLATFORM_TEAMS}
      - mailtos://monitor:${SMTP_PASSWORD}@mail.example.com?to=platform@example.com

ping: ${HEARTBEAT_URL}
