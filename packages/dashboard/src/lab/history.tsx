import { rateLimitFields } from "@lymit/middleware-core";
import {
  describeState,
  describeTime,
  formatAmount,
  refusalOf,
  stateKey,
} from "@lymit/sdk/internal";
import { useState } from "preact/hooks";
import { Badge, Card, Empty } from "../ui/controls";
import { whyDecided, whySettled } from "./why";
import type { Flight, Trace } from "./world";

/** The head of the response, from the same code that the middleware uses. */
function rawResponse({ operation, verdict }: Trace): string {
  const item = {
    verdict: verdict,
    cost: operation.cost,
    anchor: 0,
    tokens: operation.kind === "reserve",
    pooled: false,
  };
  const refusal = verdict.fits ? undefined : refusalOf([verdict]);
  const fields = Object.entries({ ...rateLimitFields([item], ["draft-11"]), ...refusal?.headers });
  return [
    `HTTP/1.1 ${refusal ? `${refusal.status} ${refusal.body.title}` : "200 OK"}`,
    ...fields.map((field) => field.join(": ")),
  ].join("\n");
}

function Status({ trace: { verdict } }: { trace: Trace }) {
  return <Badge tone={verdict.fits ? "good" : "bad"}>{verdict.fits ? 200 : 429}</Badge>;
}

export function LastVerdict({ flight }: { flight: Flight | undefined }) {
  const trace = flight?.trace;
  const settlement = flight?.stream?.settlement;
  return (
    <Card title="Last verdict" class="verdict" actions={trace && <Status trace={trace} />}>
      {trace ? (
        <>
          <p class="why" role="status">
            {whyDecided(trace)}
          </p>
          {settlement && <p class="muted">{whySettled(trace, settlement)}</p>}
          <pre>{rawResponse(trace)}</pre>
          <p class="muted">
            The RateLimit fields follow draft 11 of an IETF Internet-Draft, which is not a standard
            yet.
          </p>
        </>
      ) : (
        <Empty title="Nothing decided yet">
          Press Space, or hold it down. Each request is decided when it reaches the limiter.
        </Empty>
      )}
    </Card>
  );
}

function Steps({ trace, settlement }: { trace: Trace; settlement?: Trace }) {
  const { operation, saved, before, after, verdict } = trace;
  const { policy, cost } = operation;
  return (
    <ol class="steps">
      <li>
        <h3>1. The key</h3>
        <code>{stateKey(operation)}</code>, from the namespace and the caller's identifier. Nobody
        else's requests touch it.
      </li>
      <li>
        <h3>2. The time arithmetic</h3>
        {describeTime(policy, saved, before)}
      </li>
      <li>
        <h3>3. The spend</h3>
        {formatAmount(cost)} {verdict.fits ? "fits in" : "is more than"} the{" "}
        {formatAmount(Math.max(before.available, 0))} available.
        <br />
        Before: <code>{describeState(policy, before)}</code>
        <br />
        After: <code>{describeState(policy, after)}</code>
        {settlement && <p>Once the stream ended: {whySettled(trace, settlement)}</p>}
      </li>
      <li>
        <h3>4. The response</h3>
        <pre>{rawResponse(trace)}</pre>
      </li>
    </ol>
  );
}

function Entry({ flight: { id, trace, stream } }: { flight: Flight }) {
  const [open, setOpen] = useState(false);
  if (!trace) return null;
  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <span class="muted">#{id}</span> <Status trace={trace} />{" "}
          {stream?.settlement ? whySettled(trace, stream.settlement) : whyDecided(trace)}
        </summary>
        {open && <Steps trace={trace} settlement={stream?.settlement} />}
      </details>
    </li>
  );
}

export function History({ flights }: { flights: Flight[] }) {
  return (
    <Card title="Your requests" note="Open one to see its four steps." class="history">
      {flights.length === 0 ? (
        <Empty title="None yet">They are listed here, newest first.</Empty>
      ) : (
        <ol class="requests">
          {flights.map((flight) => (
            <Entry key={flight.id} flight={flight} />
          ))}
        </ol>
      )}
    </Card>
  );
}
