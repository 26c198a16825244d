// Values as text. Unknown is blank.

const unlessNull = (format) => (value) => (value == null ? "" : format(value));
const inStyle = (options) => unlessNull(new Intl.NumberFormat("en", options).format);

const whole = inStyle({ maximumFractionDigits: 0 });
const money = inStyle({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
const percent = inStyle({ style: "percent", minimumFractionDigits: 2 });
const utc = unlessNull((milliseconds) => new Date(milliseconds).toISOString().slice(0, 16).replace("T", " "));
const words = unlessNull((name) => name.replaceAll("_", " ").toLowerCase());
const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const clipped = (text, length) =>
  text.length > length ? `${text.slice(0, length / 2)}…${text.slice(1 - length / 2)}` : text;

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
