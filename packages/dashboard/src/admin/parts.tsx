import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Alert, Segments, type Tone } from "../ui/controls";
import { type Query, useSession } from "./api";

export function Heading({
  title,
  note,
  children,
}: {
  title: string;
  note: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <div class="heading">
      <div>
        <h1>{title}</h1>
        <p class="muted">{note}</p>
      </div>
      <div class="row">{children}</div>
    </div>
  );
}

/** `shown` is the mode that the server chose, where none was picked. */
export function ViewControls({ shown }: { shown: "live" | "test" | undefined }) {
  const { view, changeView } = useSession();
  return (
    <>
      <Segments
        label="Keys"
        value={view.mode ?? shown ?? "live"}
        options={[
          ["live", "Live"],
          ["test", "Test"],
        ]}
        onChange={(mode) => changeView({ mode })}
      />
      <Segments
        label="Time range"
        value={view.range}
        options={[
          ["5m", "5 min"],
          ["1h", "1 hour"],
          ["24h", "24 hours"],
        ]}
        onChange={(range) => changeView({ range })}
      />
    </>
  );
}

export function Loaded<Data>({
  query: { data, error },
  children,
}: {
  query: Query<Data>;
  children(data: Data): ComponentChildren;
}) {
  return (
    <>
      <Alert>{error && `${error} Trying again.`}</Alert>
      {data ? children(data) : !error && <div class="loading" role="status" aria-label="Loading" />}
    </>
  );
}

/** For what cannot be undone: the first press asks, and the second does it. */
export function ConfirmButton({
  question,
  onConfirm,
  children,
}: {
  question: string;
  onConfirm(): void;
  children: string;
}) {
  const [asking, setAsking] = useState(false);
  function press() {
    if (asking) onConfirm();
    setAsking(!asking);
  }
  return (
    <button
      type="button"
      class="danger"
      aria-live="polite"
      onClick={press}
      onBlur={() => setAsking(false)}
    >
      {asking ? question : children}
    </button>
  );
}

export function RevealButton({
  revealed,
  onChange,
}: {
  revealed: boolean;
  onChange(revealed: boolean): void;
}) {
  return (
    <button type="button" onClick={() => onChange(!revealed)}>
      {revealed ? "Mask" : "Reveal"} identifiers
    </button>
  );
}

export function Bar({ share, tone }: { share: number; tone: Tone | "accent" }) {
  return (
    <div class={`bar ${tone}`}>
      <div style={{ width: `${100 * Math.min(share || 0, 1)}%` }} />
    </div>
  );
}

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });

export function When({ time, clock }: { time: number; clock?: boolean }) {
  return <time dateTime={new Date(time).toISOString()}>{(clock ? CLOCK : DATE).format(time)}</time>;
}
