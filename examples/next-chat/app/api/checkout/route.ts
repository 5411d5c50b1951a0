import { account } from "../../../lib/account";
import { deliveriesOf, type Purchase } from "../../../lib/payments";
import { PLANS } from "../../../lib/plans";
import { POST as webhook } from "../webhook/route";

/** Stands in for a checkout page: the payment always succeeds. */
export async function POST(request: Request) {
  const purchase = (await request.text()) as Purchase;
  if (purchase !== "pack" && !Object.hasOwn(PLANS, purchase))
    return new Response(null, { status: 400 });
  const key = request.headers.get("idempotency-key") ?? crypto.randomUUID();
  if (!/^[\w-]{1,64}$/.test(key)) return new Response(null, { status: 400 });
  for (const delivery of deliveriesOf(account.id, purchase, key)) {
    const { ok } = await webhook(new Request(request.url, delivery));
    if (!ok) return new Response(null, { status: 502 });
  }
  return new Response(null, { status: 204 });
}
