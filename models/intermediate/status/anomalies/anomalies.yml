version: 2

models:
  - name: int_lakeflow__anomalies
    description: >
      One row per open anomaly: the series of one pipeline and measure that left their range on one day, and are not back.
    columns:
      - {name: seen, description: "Rows, seconds or a share, on the latest day that was out of range."}

  - name: int_lakeflow__known_anomalies
    description: One row per anomaly that int_lakeflow__anomalies found when it last built. Empty if it never has.

  - name: int_lakeflow__usual_ranges
    description: >
      One row per series and day: its figure, the range that is usual, and on which side of it the figure lies. A series is
      one measure of one table, expectation or pipeline, in one kind of refresh.
    columns:
      - {name: figure, description: "Rows, seconds, or the odds that a row fails."}
      - {name: side, description: "low, within or high. Null for a day that is not judged."}
      - {name: is_heavy, description: "Whether a table moved so many rows that its pipeline may take longer."}
      - {name: is_back_from_high, description: "Whether the figure is low enough to end an anomaly on the high side."}
      - {name: is_back_from_low, description: "Whether the figure is high enough to end an anomaly on the low side."}
