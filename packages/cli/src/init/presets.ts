import type { Answers } from "./questions";

export interface Preset {
  name: string;
  comment: string;
  config: Record<string, unknown>;
  tokens?: boolean;
  /** Whether only requests that fail are counted. */
  failuresOnly?: boolean;
}

/** Each tier gets ten times the one before, as a place to start. */
function withTiers(config: Record<string, unknown> & { limit: number }, [, ...paid]: string[]) {
  const tiers = paid.map((tier, index) => [
    tier,
    { limit: Math.min(config.limit * 10 ** (index + 1), 1e12) },
  ]);
  return tiers.length > 0 ? { ...config, tiers: Object.fromEntries(tiers) } : config;
}

export function presetsFor({ protect, tiers }: Answers): Preset[] {
  if (protect === "login") {
    const config = { algorithm: "slidingLog", limit: 5, window: "15m", failMode: "closed" };
    return [
      {
        name: "logins",
        comment: "If the store is down, logins are refused and not left open to guessing.",
        config,
        failuresOnly: true,
      },
    ];
  }
  const requests = (limit: number) =>
    withTiers({ algorithm: "slidingWindow", limit, window: "1m" }, tiers);
  if (protect === "api")
    return [{ name: "api", comment: "Requests a minute.", config: requests(60) }];
  return [
    { name: "chat_requests", comment: "Messages a minute.", config: requests(20) },
    {
      name: "chat_streams",
      comment: "Answers being written at once.",
      config: { algorithm: "concurrency", limit: 2 },
    },
    {
      name: "chat_tokens",
      comment: "LLM tokens a day. Each charge is kept on record for 90 days.",
      config: withTiers(
        { algorithm: "fixedWindow", limit: 100_000, window: "1d", unit: "tokens", history: "90d" },
        tiers,
      ),
      tokens: true,
    },
  ];
}
