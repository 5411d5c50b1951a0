import { rateLimitFields } from "@lymit/middleware-core";
import {
  describeState,
  describeTime,
  explain,
  formatAmount,
  refusalOf,
  stateKey,
} from "@lymit/sdk/engine";
import { useState } from "preact/hooks";
import { Badge, Card, Empty } from "../ui/controls";
import type { Decision, Flight } from "./world";

function why({ operation, outcome }: Decision): string {
  return explain(operation.kind, operation.cost, outcome);
}

/** The head of the response, from the same code that the middleware uses. */
function rawResponse({ operation, outcome }: Decision): string {
  const item = {
    verdict: outcome,
    cost: operation.cost,
    anchor: 0,
    tokens: operation.kind === "reserve",
    pooled: false,
  };
  const refusal = outcome.fits ? undefined : refusalOf([outcome]);
  const fields = Object.entries({ ...rateLimitFields([item], ["draft-11"]), ...refusal?.headers });
  return [
    `HTTP/1.1 ${refusal ? `${refusal.status} ${refusal.body.title}` : "200 OK"}`,
    ...fields.map((field) => field.join(": ")),
  ].join("\n");
}

function Status({ decision: { outcome } }: { decision: Decision }) {
  return <Badge tone={outcome.fits ? "good" : "bad"}>{outcome.fits ? 200 : 429}</Badge>;
}

export function LastVerdict({ flight }: { flight: Flight | undefined }) {
  const decision = flight?.decision;
  const settlement = flight?.stream?.settlement;
  return (
    <Card title="Last verdict" class="verdict" actions={decision && <Status decision={decision} />}>
      {decision ? (
        <>
          <p class="why" role="status">
            {why(decision)}
          </p>
          {settlement && <p class="muted">{why(settlement)}</p>}
          <pre>{rawResponse(decision)}</pre>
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

function Steps({ decision, settlement }: { decision: Decision; settlement?: Decision }) {
  const { operation, saved, before, after, outcome } = decision;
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
        {formatAmount(cost)} {outcome.fits ? "fits in" : "is more than"} the{" "}
        {formatAmount(Math.max(before.available, 0))} available.
        <br />
        Before: <code>{describeState(policy, before)}</code>
        <br />
        After: <code>{describeState(policy, after)}</code>
        {settlement && <p>Once the stream ended: {why(settlement)}</p>}
      </li>
      <li>
        <h3>4. The response</h3>
        <pre>{rawResponse(decision)}</pre>
      </li>
    </ol>
  );
}

function Entry({ flight: { id, decision, stream } }: { flight: Flight }) {
  const [open, setOpen] = useState(false);
  if (!decision) return null;
  return (
    <li>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <span class="muted">#{id}</span> <Status decision={decision} />{" "}
          {why(stream?.settlement ?? decision)}
        </summary>
        {open && <Steps decision={decision} settlement={stream?.settlement} />}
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
