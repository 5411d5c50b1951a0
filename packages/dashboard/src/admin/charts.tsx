import type { ActionOutput } from "@lymit/admin-api";
import type { NamespaceConfig } from "@lymit/sdk";
import { formatAmount, traitsOf } from "@lymit/sdk/internal";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Card, type Tone } from "../ui/controls";
import { useSession } from "./api";
import { When } from "./parts";

type Activity = ActionOutput<"namespaces/get">["activity"];
type Values = (number | null)[];

interface Series {
  name: string;
  tone: Tone | "accent";
  values: Values;
}

export const count = new Intl.NumberFormat("en", { maximumFractionDigits: 1 }).format;

export function sum(values: Values): number {
  return values.reduce<number>((total, value) => total + (value ?? 0), 0);
}

function peakOf(series: Series[]): number {
  return Math.max(
    ...(series[0]?.values ?? []).map((_, index) =>
      sum(series.map(({ values }) => values[index] ?? 0)),
    ),
    0,
  );
}

/** Stacked, in a box one unit wide for each bucket and 100 high. */
function Bars({ series }: { series: Series[] }) {
  const scale = 100 / (peakOf(series) || 1);
  const tops: number[] = [];
  return (
    <>
      {series.map(({ name, tone, values }) => (
        <g key={name} class={tone}>
          {values.map((value, index) => {
            if (!value || value < 0) return null;
            const height = Math.max(value * scale, 1.5);
            tops[index] = (tops[index] ?? 100) - height;
            return (
              <rect key={index} x={index + 0.12} y={tops[index]} width={0.76} height={height} />
            );
          })}
        </g>
      ))}
    </>
  );
}

function Line({ series }: { series: Series }) {
  const scale = 92 / (peakOf([series]) || 1);
  const points = series.values.flatMap((value, index) =>
    value === null ? [] : `${index + 0.5},${98 - value * scale}`,
  );
  // The first point twice, so that a lone one still shows.
  return <polyline class={series.tone} points={[points[0], ...points].join(" ")} />;
}

const SPANS = { "5m": "5 min ago", "1h": "1 hour ago", "24h": "24 hours ago" };

interface PlotProps {
  title: string;
  times: number[];
  series: [Series, ...Series[]];
  /** A level, drawn as a line and summed up by its latest value. */
  gauge?: boolean;
  format?(value: number): string;
}

/** `caption` names the time that is pointed at, or else the whole span. */
export function Plot({
  title,
  times,
  series,
  gauge,
  format = count,
  caption,
}: PlotProps & { caption(time: number | undefined): ComponentChildren }) {
  const [pointed, setPointed] = useState<number>();
  function figureOf({ values }: Series): string {
    const value =
      pointed !== undefined
        ? values[pointed]
        : gauge
          ? values.findLast((each) => each !== null)
          : sum(values);
    return typeof value === "number" ? format(value) : "–";
  }
  function point({ currentTarget, clientX }: PointerEvent) {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    setPointed(Math.min(Math.floor(((clientX - left) / width) * times.length), times.length - 1));
  }
  return (
    <figure class="chart">
      <figcaption>
        {series.map((each) => (
          <span key={each.name}>
            <span class="figure">{figureOf(each)}</span>{" "}
            {series.length > 1 && <span class={`key muted ${each.tone}`}>{each.name}</span>}
          </span>
        ))}
      </figcaption>
      <svg
        viewBox={`0 0 ${times.length} 100`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${title} over time, peaking at ${format(peakOf(series))}`}
        onPointerMove={point}
        onPointerLeave={() => setPointed(undefined)}
      >
        {pointed !== undefined && <rect class="cursor" x={pointed} width="1" height="100" />}
        {gauge ? <Line series={series[0]} /> : <Bars series={series} />}
      </svg>
      <div class="axis">
        <span>{caption(pointed === undefined ? undefined : times[pointed])}</span>
        <span>peak {format(peakOf(series))}</span>
      </div>
    </figure>
  );
}

function Chart(props: PlotProps) {
  const { range } = useSession().view;
  return (
    <Card title={props.title}>
      <Plot
        {...props}
        caption={(time) => (time === undefined ? SPANS[range] : <When time={time} clock />)}
      />
    </Card>
  );
}

function verdictsOf({ admitted, refused, shadowed, overQuota }: Activity): [Series, ...Series[]] {
  return [
    { name: "admitted", tone: "accent", values: admitted },
    { name: "refused", tone: "bad", values: refused },
    ...(sum(shadowed) > 0 ? [{ name: "shadowed", tone: "warn", values: shadowed } as const] : []),
    ...(sum(overQuota) > 0
      ? [{ name: "over quota", tone: "plain", values: overQuota } as const]
      : []),
  ];
}

/** A concurrency limit's slots come back, so it has no cost to show. */
export function hasCost(config: NamespaceConfig): boolean {
  return !traitsOf(config).leases;
}

/** Only one namespace, given by its `config`, has a cost: those of several are in unlike units. */
export function ActivityCharts({
  times,
  activity,
  config,
}: {
  times: number[];
  activity: Activity;
  config?: NamespaceConfig;
}) {
  const only = (tone: Series["tone"], values: Values): [Series] => [{ name: "", tone, values }];
  return (
    <div class="charts">
      <Chart title="Decisions" times={times} series={verdictsOf(activity)} />
      {config && hasCost(config) && (
        <Chart
          title="Cost spent"
          times={times}
          series={only("good", activity.cost)}
          format={(value) => formatAmount(value, config.unit)}
        />
      )}
      <Chart
        title="Store latency"
        times={times}
        series={only("accent", activity.latencyMs)}
        gauge
        format={(value) => `${count(value)} ms`}
      />
      <Chart title="Store failures" times={times} series={only("bad", activity.failures)} />
      <Chart title="Identifiers counted" times={times} series={only("good", activity.keys)} gauge />
    </div>
  );
}

export function Sparkline({ activity }: { activity: Activity }) {
  return (
    <svg
      class="spark"
      viewBox={`0 0 ${activity.admitted.length} 100`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <Bars series={verdictsOf(activity)} />
    </svg>
  );
}

/** Several namespaces as one. Latency is their mean, and the rest their sum. */
export function combined(all: [Activity, ...Activity[]]): Activity {
  const across = (metric: keyof Activity) =>
    all[0][metric].map((_, index) => {
      const known = all
        .map((activity) => activity[metric][index] ?? null)
        .filter((value) => value !== null);
      return known.length === 0 ? null : sum(known) / (metric === "latencyMs" ? known.length : 1);
    });
  return Object.fromEntries(
    Object.keys(all[0]).map((metric) => [metric, across(metric as keyof Activity)]),
  ) as Activity;
}
