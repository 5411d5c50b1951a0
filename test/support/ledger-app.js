// A process for the fault run to kill. It streams model calls on teams' budgets, or bills Stripe.

import { setTimeout as sleep } from "node:timers/promises";
import { meteredFetch } from "@lymit/llm";
import { Lymit } from "@lymit/sdk";
import { stripeMeter } from "@lymit/sdk/stripe";
import { stripeAt } from "./fake-stripe.js";

const { role, client, name, config, teams, modelUrl, stripePort } = JSON.parse(process.argv[2]);
const namespace = new Lymit({ ...client, onError() {} }).namespace(name, config);
const stopsAt = Date.now() + 60_000;

async function stream(worker) {
  const fetch = meteredFetch({
    namespace,
    identifier: teams[worker % teams.length],
    user: `member${worker}`,
  });
  const body = JSON.stringify({
    model: "gpt-4o",
    stream: true,
    max_tokens: 60,
    messages: [{ role: "user", content: "Hello" }],
  });
  const response = await fetch(`${modelUrl}/chat/completions`, { method: "POST", body });
  await response.text();
}

const meter = stripeMeter(stripeAt(stripePort), { eventName: "overage", customer: (id) => id });
const work = role === "app" ? stream : () => namespace.consume("stripe", meter);
for (let worker = 0; worker < (role === "app" ? 8 : 1); worker++)
  void (async () => {
    while (Date.now() < stopsAt)
      await work(worker)
        .catch(() => {})
        .then(() => sleep(20));
  })();
