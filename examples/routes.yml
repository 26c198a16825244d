# lakeflow-monitor notify --routes examples/routes.yml --dry-run
# The first route that matches takes the alert. Each ${NAME} comes from the environment, or from --secret-scope.
routes:
  - match: {owner: finance-data, severity: page}
    # In the EU, write `to: pagerduty://${FINANCE_PAGERDUTY_KEY}@unused?region=eu`.
    pagerduty: ${FINANCE_PAGERDUTY_KEY}
    to: ${FINANCE_SLACK}
    # Slack hears again of a page that nobody has taken or snoozed. A pager never does: it repeats by its own rules.
    remind_minutes: 30

  - match: {owner: finance-data}
    to: ${FINANCE_SLACK}

  - match: {pipeline_name: "[dev *"}
    to: []

  - match: {tier: [1, 2]}
    # List every replica. Group by the labels alertname and owner to get one notification for an outage's tickets.
    # For reminders, set its repeat_interval.
    alertmanager: ${ALERTMANAGER_URL}

  # The rest, with the alerts that have no owner, such as monitor_stale.
  - to:
      - ${PLATFORM_TEAMS}
      # Give each recipient an address of its own: one that is refused makes the others' mail repeat.
      - mailtos://monitor:${SMTP_PASSWORD}@mail.example.com?to=platform@example.com

# Fetched after each run that leaves no open page unsent. Point it at a service that alerts when the pings stop.
ping: ${HEARTBEAT_URL}
