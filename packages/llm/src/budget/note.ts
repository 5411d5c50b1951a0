import { LEAST_MARKUP, MAX_AMOUNT, MAX_NOTE_TEXT, type Note } from "@lymit/sdk/internal";
import type { Usage } from "../usage/usage";
import type { Cost } from "./cost";
import { priceOf, type TokenLimit } from "./limit";

const short = (text: string | undefined) => text?.slice(0, MAX_NOTE_TEXT);

/** The entry has the model already, and the provider's own object may be of any size. */
function countsOf({ raw: _, model: __, ...usage }: Usage): Note["usage"] {
  const counts: NonNullable<Note["usage"]> = {};
  for (const [name, value] of Object.entries(usage))
    if (value !== undefined)
      counts[name] = typeof value === "string" ? (short(value) as string) : value;
  return counts;
}

/** All that a reservation knows of its call. */
export function noteFor({ user, tags, price }: TokenLimit, model: string | undefined): Note {
  const markup = Math.max(price?.markup ?? 1, LEAST_MARKUP);
  return { user, tags, model: short(model), markup } as Note;
}

/** `units` has been rounded up, so the usage is priced again. A batch's sum has no price of its own. */
function beforeMarkup({ price, ...limit }: TokenLimit, usage: Usage, units: number): number {
  const { markup = 1 } = price ?? {};
  if (!price || markup === 1) return units;
  const rough = Math.min(Math.round(units / markup), MAX_AMOUNT);
  try {
    const cost = priceOf({ ...limit, price: (each) => price(each) / markup }, usage);
    return Math.abs(cost - rough) <= 1 ? cost : rough;
  } catch {
    return rough;
  }
}

/** For the entry of a call that is charged `units`. A fee has only its labels, and a failure gets no entry. */
export function noteOf(
  limit: TokenLimit,
  { reason, usage, responseId, fee }: Cost,
  units: number,
): Note | undefined {
  if (reason === "error") return undefined;
  if (fee !== undefined) return { user: limit.user, tags: limit.tags } as Note;
  return Object.assign(noteFor(limit, usage.model), {
    usage: countsOf(usage),
    exact: reason === "usage",
    responseId: short(responseId),
    cost: beforeMarkup(limit, usage, units),
  });
}
