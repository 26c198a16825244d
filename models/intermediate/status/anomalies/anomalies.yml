version: 2

models:
  - name: int_lakeflow__anomalies
    description: |
      One row per open anomaly: the series of one pipeline and measure that left their range on one day, and are not back.

      It opens on the second day out of range, or on the first that is past the limit by a further square root of the
      factor: by default 6.5 times more or fewer rows, or 2.8 times the duration. It ends on the first day within that
      square root of the usual, or 8 days after the last day out of range. An empty weekend does not end it. A day with too
      many rows opens none for its duration, and rows that an expectation drops open none for the volume.

      These open one though nothing is wrong: a public holiday, a monthly batch in the middle of the month, a run that
      daylight saving moves across midnight UTC, a fully recomputed view that runs more often, and a young pipeline that is
      still being built out.
    columns:
      - {name: seen, description: "Rows, seconds or a share, on the latest day that was out of range."}

  - name: int_lakeflow__known_anomalies
    description: One row per anomaly that int_lakeflow__anomalies found when it last built. Empty if it never has.

  - name: int_lakeflow__usual_ranges
    description: |
      One row per series and day: its figure, the range that is usual, and on which side of it the figure lies. A series is
      one measure of one table, expectation or pipeline, in one kind of refresh. The numbers below are the defaults.

      - Usual is the median of the same weekday, and needs 3 such days. So a pipeline is first judged in its fourth week, a
        new id starts afresh, and the volume of a table that runs less than weekly is never judged. A duration or an
        expectation with fewer days on a weekday is compared with all its days.
      - A slow drift is compared with the best median of the last 8 weeks, so it is still found. Growth is usual after about
        5 weeks, and a change for the worse after about 12. Raise lakeflow_anomaly_weeks for slower drifts.
      - A noisy series may stray by 3 deviations of its own noise, on a log scale, if that is more than the factor.
      - Full refreshes, snapshots and full recomputes are compared with their own kind. Durations also keep apart each
        selection of tables, and the runs that moved no rows.
      - A weekday that is usually empty has no upper limit. A table has gaps if it has had rows on such a weekday, or has
        come back from an unusual empty stretch: once in its first 6 weeks, and later twice in 8. Its empty days then count
        only in a stretch that chance would give once in 100,000 times. If over 15% of its days were empty it is sparse, and
        its other days have no range.
      - On the first and last day of a month, rows and durations are compared with the same day of the month before.

      These are not judged:

      - too few rows on a day with under three quarters of its usual runs or running time, since a failure has its own
        alert;
      - too many rows on the first whole day after missed or empty ones, since it is catching up;
      - attended runs, and too many rows on a day that has one, since a backfill is no fault;
      - today, until it has had as many runs as that weekday ever had. Too many rows or failures count at once.
    columns:
      - {name: series, description: "One key for the measure, pipeline, table, expectation and kind of refresh."}
      - {name: figure, description: "Rows, seconds, or the odds that a row fails."}
      - {name: side, description: "low, within or high. Null for a day that is not judged."}
      - {name: is_heavy, description: "Whether a table moved so many rows that its pipeline may take longer."}
      - {name: is_back_from_high, description: "Whether the figure is low enough to end an anomaly on the high side."}
      - {name: is_back_from_low, description: "Whether the figure is high enough to end an anomaly on the low side."}
