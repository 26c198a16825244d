// Values as text. Unknown is blank.

const HOUR = 3600e3;
const DAY = 24 * HOUR;

const unlessNull = (format) => (value) => (value == null ? "" : format(value));
const inStyle = (options) => unlessNull(new Intl.NumberFormat("en", options).format);

const whole = inStyle({ maximumFractionDigits: 0 });
const money = inStyle({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const utc = unlessNull((milliseconds) => new Date(milliseconds).toISOString().slice(0, 16).replace("T", " "));
const words = unlessNull((name) => name.replaceAll("_", " ").toLowerCase());
const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const countOf = (some, all, noun) => (some < all ? `${whole(some)} of ` : "") + count(all, noun);
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const clipped = (text, length) =>
  text.length > length ? `${text.slice(0, length / 2)}…${text.slice(1 - length / 2)}` : text;

/** Rounded down, so that only all reads as 100%. The trifle added makes up for binary fractions, as in 1 - 0.07. */
const percent = unlessNull((share) => {
  const hundredths = Math.floor(share * 1e4 + 1e-9);
  return share > 0 && hundredths === 0 ? "<0.01%" : `${(hundredths / 100).toFixed(2)}%`;
});

/** How many rows have each value, such as "1 failed, 3 active". */
const tally = (rows, column) =>
  [...Map.groupBy(rows, (row) => row[column])]
    .map(([value, alike]) => `${whole(alike.length)} ${words(value)}`)
    .join(", ");

/** The unit in which a length of time reads best, and its seconds. */
function timeUnit(seconds) {
  if (seconds < 120) return ["s", 1];
  if (seconds < 7200) return ["min", 60];
  return seconds < 172800 ? ["h", 3600] : ["days", 86400];
}

const duration = unlessNull((seconds) => {
  const [unit, size] = timeUnit(seconds);
  return `${Number((seconds / size).toFixed(seconds / size < 10 ? 1 : 0))} ${unit}`;
});
