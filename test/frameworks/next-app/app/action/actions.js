"use server";

import { guardAction } from "@lymit/middleware-next";
import { Lymit, memoryStore } from "@lymit/sdk";
import { redirect } from "next/navigation";

const daily = new Lymit({ store: memoryStore({ now: () => 0 }) }).namespace("daily", {
  algorithm: "fixedWindow",
  limit: 5000,
  window: "1d",
});

const summarise = guardAction(
  async (lymit, form) => {
    lymit.report(Number(form.get("tokens")));
    return lymit.results[0].held;
  },
  {
    namespace: daily,
    cost: "tokens",
    identify: (request) => ({ user: request.cookies.get("user")?.value }),
  },
);

export async function submit(form) {
  redirect(`/action?result=${encodeURIComponent(JSON.stringify(await summarise(form)))}`);
}
