import { API_KEY_FORMAT } from "@lymit/server/admin";
import { storeIn } from "../init/stores";
import { findWranglerConfig } from "../init/wrangler-config";
import { lookUp, variable } from "../project/environment";
import { clientSource, urlVariableIn } from "../project/store";
import { type Check, warning } from "./check";
import { checkConfig, checkKey, checkVersions } from "./project";
import { checkServer } from "./server";

const NO_BINDING = warning(
  "binding",
  "This Worker has no service binding, so it cannot reach a Lymit server in its own account.",
  "Bind that Worker as LYMIT, and pass binding: env.LYMIT to the client.",
);

export async function examine(urls: { redis?: string; postgres?: string }): Promise<Check[]> {
  const client = clientSource();
  const key = lookUp("LYMIT_API_KEY");
  const store = storeIn(client);
  const [usesRedis, usesPostgres] = [store === "redis", store === "postgres"];
  const redisUrl =
    urls.redis ??
    (usesPostgres || urls.postgres ? undefined : variable(urlVariableIn(client, "redis")));
  const checks = [await checkConfig(), checkVersions()];
  if (key || (store === "server" && !redisUrl && !urls.postgres)) checks.push(checkKey(key));
  if (key && API_KEY_FORMAT.test(key.value)) checks.push(await checkServer(key.value));
  if (findWranglerConfig() && client.includes("apiKey") && !/\b(binding|fetch)\b/.test(client))
    checks.push(NO_BINDING);
  if (usesRedis || redisUrl)
    checks.push(...(await (await import("./redis")).checkRedis(redisUrl, usesRedis ? client : "")));
  if (usesPostgres || urls.postgres) {
    const { checkPostgres } = await import("./postgres");
    checks.push(
      ...(await checkPostgres(
        urls.postgres ?? variable(urlVariableIn(client, "postgres")),
        usesPostgres ? client : "",
      )),
    );
  }
  return checks;
}
