import { type Entry, formatAmount, type LymitError } from "@lymit/sdk";
import Link from "next/link";
import { redirect } from "next/navigation";
import { account } from "../../lib/account";
import { monthly } from "../../lib/limits";

export const dynamic = "force-dynamic";
export const metadata = { title: "Usage" };

const dollars = (amount: number) => formatAmount(amount, "usd");

const KINDS: Record<Entry["kind"], string> = {
  charge: "An answer",
  lapse: "An unfinished answer",
  correction: "Correction",
  refund: "Refund",
  grant: "Credit bought",
  revoke: "Credit taken back",
  expire: "Credit expired",
  reset: "A fresh allowance",
  threshold: "Most of the allowance used",
};

function describe({ kind, model, usage, exact }: Entry): string {
  if (kind !== "charge" || !model || !usage) return KINDS[kind];
  return `${model}, ${exact === false ? "about " : ""}${formatAmount(usage.totalTokens)} tokens`;
}

/** Credit has a sign, so that it is not read as a charge. */
function amountOf({ kind, amount }: Entry): string {
  if (kind === "reset" || kind === "threshold") return "";
  return `${kind === "grant" ? "+" : ""}${dollars(amount)}`;
}

/** Anyone can type a cursor into the URL. One that Lymit refuses leads to the newest page. */
async function pageAt(cursor: string | string[] | undefined) {
  if (Array.isArray(cursor)) redirect("/usage");
  try {
    return await monthly.entries(account.id, { limit: 20, cursor });
  } catch (error) {
    if (cursor !== undefined && (error as LymitError).code === "bad_request") redirect("/usage");
    throw error;
  }
}

export default async function Usage({
  searchParams,
}: {
  searchParams: Promise<{ cursor?: string | string[] }>;
}) {
  const from = (await searchParams).cursor;
  const [days, { entries, cursor }] = await Promise.all([
    monthly.usage(account.id, { by: ["day", "model"] }),
    pageAt(from),
  ]);
  return (
    <article>
      <Link href="/">Back to the chat</Link>
      <h1>Usage</h1>
      {days.length === 0 && <p>Nothing is spent yet. Each answer will be listed here.</p>}
      <table hidden={days.length === 0}>
        <caption>By day and model, in UTC</caption>
        <thead>
          <tr>
            <th>Day</th>
            <th>Model</th>
            <th>Spent</th>
          </tr>
        </thead>
        <tbody>
          {days.map(({ day, model, calls, amount }) => (
            <tr key={`${day} ${model}`}>
              <td>
                <time>{day}</time>
              </td>
              <td>
                {model ?? "Other"}, {calls} {calls === 1 ? "answer" : "answers"}
              </td>
              <td>{dollars(amount)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <table hidden={entries.length === 0}>
        <caption>Line by line, in UTC</caption>
        <thead>
          <tr>
            <th>Time</th>
            <th>What</th>
            <th>Amount</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <tr key={entry.id}>
              <td>{new Date(entry.at).toISOString().slice(0, 16).replace("T", " ")}</td>
              <td>{describe(entry)}</td>
              <td>{amountOf(entry)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {from && entries.length === 0 && <p>There is nothing older.</p>}
      <nav aria-label="Pages">
        {from && <Link href="/usage">Newest</Link>}
        {cursor && <Link href={{ query: { cursor } }}>Older</Link>}
      </nav>
    </article>
  );
}
