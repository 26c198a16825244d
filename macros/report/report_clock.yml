version: 2

macros:
  - name: report_clock
    description: The report's "now", which is the latest time up to which a source was observed. Each period on the page ends there.
    arguments:
      - {name: days_back, type: integer, description: How many days before it. The default is 0.}
