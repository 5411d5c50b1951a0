import { join } from "node:path";
import { launch } from "../support/cli.js";
import { buildNext, layOutNextApp } from "../support/next.js";
import { eventually, freePort } from "../support/processes.js";
import { declareBudget } from "./budget-app.js";

export async function startProcess(script, name, env) {
  const port = await freePort();
  const app = launch(process.execPath, [script, name, String(port)], { env });
  await eventually(() => app.output.text.includes("Ready"));
  return { url: `http://127.0.0.1:${port}`, close: () => app.stop() };
}

/** Two processes of one framework's app on one Redis, and how to read a user's standing there. */
export async function startBudgetApps(framework, redis, model) {
  const env = { REDIS_URL: redis.url, MODEL_URL: model.baseURL };
  const start =
    framework === "next"
      ? await buildNext(layOutNextApp(16, "next-budget", "budget-app.js"), env)
      : () => startProcess(join(import.meta.dirname, "budget-server.js"), framework, env);
  const apps = [await start(), await start()];
  const { tokens, streams } = declareBudget(redis.admin);
  return {
    urls: apps.map(({ url }) => url),
    async standing(user) {
      const [budget, slots] = await Promise.all(
        [tokens, streams].map((namespace) => namespace.limit(user, { cost: 0 })),
      );
      return { charged: budget.limit - budget.remaining, busy: Boolean(budget.held || slots.held) };
    },
    close: () => Promise.all(apps.map((app) => app.close())),
  };
}
