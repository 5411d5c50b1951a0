import { type Entry, formatAmount } from "@lymit/sdk";
import Link from "next/link";
import { account } from "../../lib/account";
import { monthly } from "../../lib/limits";

export const dynamic = "force-dynamic";

const dollars = (amount: number) => formatAmount(amount, "usd");

function describe({ kind, model, usage }: Entry): string {
  if (kind === "grant") return "Credit bought";
  if (kind === "reset") return "A fresh allowance";
  if (kind === "refund") return "Refund";
  return (
    [model, usage && `${formatAmount(usage.totalTokens)} tokens`].filter(Boolean).join(", ") || kind
  );
}

export default async function Usage({
  searchParams,
}: {
  searchParams: Promise<{ cursor?: string }>;
}) {
  const [days, { entries, cursor }] = await Promise.all([
    monthly.usage(account.id, { by: ["day", "model"] }),
    monthly.entries(account.id, { limit: 20, cursor: (await searchParams).cursor }),
  ]);
  return (
    <article>
      <Link href="/">Back to the chat</Link>
      <h1>Usage</h1>
      {days.length === 0 && <p>Nothing is spent yet. Each answer will be listed here.</p>}
      <table hidden={days.length === 0}>
        <caption>By day and model</caption>
        <tbody>
          {days.map(({ day, model, calls, amount }) => (
            <tr key={`${day} ${model}`}>
              <td>{day}</td>
              <td>
                {model}, {calls} {calls === 1 ? "answer" : "answers"}
              </td>
              <td>{dollars(amount)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <table hidden={entries.length === 0}>
        <caption>Line by line, in UTC</caption>
        <tbody>
          {entries
            .filter(({ kind }) => kind !== "threshold")
            .map((entry) => (
              <tr key={entry.id}>
                <td>{new Date(entry.at).toISOString().slice(0, 16).replace("T", " ")}</td>
                <td>{describe(entry)}</td>
                <td>{entry.kind !== "reset" && dollars(entry.amount)}</td>
              </tr>
            ))}
        </tbody>
      </table>
      {cursor && <Link href={{ query: { cursor } }}>Older</Link>}
    </article>
  );
}
