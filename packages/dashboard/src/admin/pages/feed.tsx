import type { FeedEvent } from "@lymit/admin-api";
import { useEffect, useState } from "preact/hooks";
import { Alert, Badge, Card, Empty, Segments, Table } from "../../ui/controls";
import { useQuery, useSession } from "../api";
import { count } from "../charts";
import { CustomerLink, Heading, Reason, RevealButton, When } from "../parts";

/** Of each verdict, so that a run of successes cannot push a refusal out. */
const KEPT = 200;
const TONES = { admitted: "good", refused: "bad", shadowed: "warn", recorded: "plain" } as const;

type Row = FeedEvent & { key: string };

interface Seen {
  rows: Row[];
  unlisted: number;
  erasures?: number;
}

function latest(rows: Row[]): Row[] {
  const kept = { admitted: 0, refused: 0, shadowed: 0, recorded: 0 };
  return rows.filter(({ verdict }) => kept[verdict]++ < KEPT);
}

function useFeed(): Seen & { error?: string } {
  const [seen, setSeen] = useState<Seen>({ rows: [], unlisted: 0 });
  // The query keeps its first input, and each read takes the cursor as it is then.
  const [input] = useState({ project: useSession().view.project, reveal: true, after: 0 });
  const { data, error } = useQuery("feed/read", input, 700, [input.project]);
  useEffect(() => {
    if (!data) return;
    const isErased = seen.erasures !== undefined && seen.erasures !== data.erasures;
    setSeen((last) => ({
      ...(isErased ? { rows: [], unlisted: 0 } : last),
      erasures: data.erasures,
    }));
    // Someone has been forgotten, so the feed is read again without them.
    if (isErased) input.after = 0;
    if (isErased || data.cursor <= input.after) return;
    input.after = data.cursor;
    const fresh = data.events.map((event, index) => ({ ...event, key: `${data.cursor}/${index}` }));
    setSeen((last) => ({
      ...last,
      rows: latest([...fresh.reverse(), ...last.rows]),
      unlisted: last.unlisted + data.unlisted.admitted + data.unlisted.refused,
    }));
  }, [data]);
  return { ...seen, error };
}

export function Feed() {
  const live = useFeed();
  const [paused, setPaused] = useState<Seen>();
  useEffect(() => setPaused(undefined), [live.erasures]);
  const [reveal, setReveal] = useState(false);
  const [only, setOnly] = useState<"all" | "refused" | "admitted">("all");
  const [search, setSearch] = useState("");
  const { rows, unlisted } = paused && paused.erasures === live.erasures ? paused : live;
  const shown = rows.filter(
    ({ verdict, namespace, identifier }) =>
      (only === "all" || verdict === only || (only === "refused" && verdict === "shadowed")) &&
      (namespace.includes(search) || identifier.includes(search)),
  );
  const filters = (
    <div class="row">
      <input
        type="search"
        aria-label="Filter by namespace or identifier"
        placeholder="Filter by name"
        onInput={({ currentTarget }) => setSearch(currentTarget.value.trim())}
      />
      <Segments
        label="Verdicts to show"
        value={only}
        onChange={setOnly}
        options={[
          ["all", "All"],
          ["refused", "Refused"],
          ["admitted", "Admitted"],
        ]}
      />
    </div>
  );

  return (
    <>
      <Heading title="Live feed" note="Each decision, and the reason for it.">
        <button type="button" onClick={() => setPaused(paused ? undefined : live)}>
          {paused ? "Resume" : "Pause"}
        </button>
        <RevealButton revealed={reveal} onChange={setReveal} />
      </Heading>
      <Card
        title="Latest verdicts"
        note={
          unlisted > 0 &&
          `Under load this is a sample. ${count(unlisted)} more were counted and not listed.`
        }
        actions={filters}
      >
        <Alert>{live.error}</Alert>
        {shown.length === 0 ? (
          <Empty title={rows.length > 0 ? "None matches" : "Waiting for verdicts"}>
            Send a request through your app, and it shows here.
          </Empty>
        ) : (
          <Table
            headings={["Time", "Verdict", "Namespace", "Identifier", "Why"]}
            rows={shown.map(
              ({ key, at, mode, verdict, namespace, identifier, why, rule, count }) => [
                key,
                <When time={at} clock />,
                <Badge tone={TONES[verdict]}>{verdict}</Badge>,
                <a class="name" href={`#/namespaces/${namespace}`}>
                  {namespace}
                </a>,
                <CustomerLink identifier={identifier} mode={mode} isMasked={!reveal} />,
                <Reason why={why} rule={rule} count={count} />,
              ],
            )}
          />
        )}
      </Card>
    </>
  );
}
