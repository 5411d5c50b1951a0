export function figure(value) {
  if (value === undefined) return "–";
  if (value >= 1e6) return `${(value / 1e6).toFixed(2)} M`;
  if (value >= 1e4) return `${(value / 1e3).toFixed(value >= 1e5 ? 0 : 1)} k`;
  return value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(3);
}

const PEER_NAMES = {
  flexible: "rate-limiter-flexible",
  rateLimitRedis: "rate-limit-redis",
  upstash: "@upstash/ratelimit",
  hitlimit: "hitlimit's store",
};

/** The peer with the best figure. */
export function best(figures, better = Math.max) {
  const peers = Object.entries(figures).filter(([name]) => name !== "lymit");
  const top = better(...peers.map(([, value]) => value));
  return peers.find(([, value]) => value === top) ?? [];
}

export function printHeader(columns) {
  printRow(columns);
  printRow(columns.map(() => "---"));
}

export function printRow(cells) {
  console.log(`| ${cells.join(" | ")} |`);
}

export const COMPARISON_COLUMNS = ["Path", "Lymit", "Beside", "Ratio", "Target", "Met"];

/** One row of the main table. The target is a ratio `atLeast` or `atMost`, or a figure `under`. */
export function compare(path, unit, lymit, [peer, theirs], { atLeast, atMost, under } = {}) {
  const ratio = lymit / theirs;
  const [target, met] =
    (atLeast && [`≥ ${atLeast}x`, ratio >= atLeast]) ||
    (atMost && [`≤ ${atMost}x`, ratio <= atMost]) ||
    (under && [`≤ ${under}${unit}`, lymit <= under]) ||
    [];
  const beside = `${figure(theirs)}${unit}, ${PEER_NAMES[peer] ?? peer}`;
  printRow([
    path,
    `${figure(lymit)}${unit}`,
    beside,
    `${ratio.toFixed(2)}x`,
    target ?? "",
    target ? (met ? "yes" : "**no**") : "",
  ]);
}
