import { DAY } from "../../sdk/src/engine/constants";

const KEPT_FOR = 400 * DAY;

/** The key is JSON, with each namespace's time and config as one string. Part of the stored format. */
export function saveNamespaces(key: string, configs: Record<string, string>, now: number): void {
  const stored = redis.call<string | false>("GET", key);
  const saved = stored ? (cjson.decode(stored) as Record<string, string | undefined>) : {};
  for (const [name, text] of pairs(saved))
    if ((tonumber(string.match(text, "^%d+")[0]) as number) + KEPT_FOR < now)
      saved[name] = undefined;
  for (const [name, config] of pairs(configs)) saved[name] = string.format("%d ", now) + config;
  redis.call("PSETEX", key, string.format("%d", KEPT_FOR), cjson.encode(saved));
}
