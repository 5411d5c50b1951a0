import { type Mode, mask, type Ranked } from "@lymit/admin-api";
import { formatAmount } from "@lymit/sdk/internal";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Alert, Badge, Empty, Segments, type Tone } from "../ui/controls";
import { type Query, useSession } from "./api";
import { openCustomer } from "./location";
import { useIsDirect } from "./status";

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
export function ModeControl({ shown }: { shown: Mode | undefined }) {
  const { view, changeView } = useSession();
  if (useIsDirect()) return null;
  return (
    <Segments
      label="Keys"
      value={view.mode ?? shown ?? "live"}
      options={[
        ["live", "Live"],
        ["test", "Test"],
      ]}
      onChange={(mode) => changeView({ mode })}
    />
  );
}

export function ViewControls({ shown }: { shown: Mode | undefined }) {
  const { view, changeView } = useSession();
  if (useIsDirect()) return null;
  return (
    <>
      <ModeControl shown={shown} />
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

export function CustomerLink({
  identifier,
  isMasked,
  mode,
}: {
  identifier: string;
  isMasked?: boolean;
  mode?: Mode;
}) {
  const { changeView } = useSession();
  function open(event: Event) {
    event.preventDefault();
    if (mode) changeView({ mode });
    openCustomer(identifier);
  }
  return (
    // biome-ignore lint/a11y/useValidAnchor: It goes to a page, whose identifier must stay out of the URL.
    <a href="#/customer" onClick={open}>
      <code class="identifier">{isMasked ? mask(identifier) : identifier}</code>
    </a>
  );
}

export function Pager(props: {
  offset: number;
  size: number;
  total: number;
  onChange(offset: number): void;
}) {
  const { offset, size, total, onChange } = props;
  useEffect(() => {
    if (offset >= total && offset > 0) onChange(Math.max(offset - size, 0));
  }, [offset, total]);
  if (total <= size && offset === 0) return null;
  return (
    <div class="row">
      <button type="button" disabled={offset === 0} onClick={() => onChange(offset - size)}>
        Previous
      </button>
      <button
        type="button"
        disabled={offset + size >= total}
        onClick={() => onChange(offset + size)}
      >
        Next
      </button>
      <span class="muted">
        {formatAmount(Math.min(offset + 1, total))} to{" "}
        {formatAmount(Math.min(offset + size, total))} of {formatAmount(total)}
      </span>
    </div>
  );
}

/** A verdict's reason, with how often it was given and what set its numbers. */
export function Reason({ why, rule, count = 1 }: { why: string; rule?: string; count?: number }) {
  return (
    <span class="muted">
      {count > 1 && <strong>{formatAmount(count)} times. </strong>}
      {why} {rule && <Badge tone="warn">{rule}</Badge>}
    </span>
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
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });

export function When({
  time,
  clock,
  seconds,
}: {
  time: number;
  clock?: boolean;
  seconds?: boolean;
}) {
  const style = clock ? CLOCK : seconds ? MOMENT : DATE;
  return <time dateTime={new Date(time).toISOString()}>{style.format(time)}</time>;
}

export function Ranking({
  title,
  ranked,
  tone,
  unit,
  isMasked,
}: {
  title: string;
  ranked: Ranked[];
  tone: Tone;
  unit?: string;
  isMasked: boolean;
}) {
  return (
    <div class="stack">
      <h3>{title}</h3>
      {ranked.length === 0 && (
        <Empty title="Nobody yet">They show here within a few seconds.</Empty>
      )}
      <ol class="ranking">
        {ranked.map(({ identifier, amount }) => (
          <li key={identifier}>
            <CustomerLink identifier={identifier} isMasked={isMasked} />
            {formatAmount(amount, unit)}
            <Bar share={amount / (ranked[0]?.amount ?? 1)} tone={tone} />
          </li>
        ))}
      </ol>
    </div>
  );
}
