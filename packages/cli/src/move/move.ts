import { progress } from "@clack/prompts";
import { Declaration } from "@lymit/sdk/internal";
import type { AdminOptions } from "../define";
import { canPrompt, inert, print } from "../terminal/output";
import { type End, isServer, openEnd } from "./ends";
import { Forgotten } from "./forgotten";
import { copyDrafts, copyEntries, copyTotals, entriesSoFar } from "./history";
import type { Copied, Job } from "./job";
import { checkRoute, isOriginMark, type Route } from "./origins";
import { copyRecords } from "./records";

export interface MoveOptions extends AdminOptions {
  from: string;
  to: string;
  overwrite?: boolean;
  fromPrefix?: string;
  fromSchema?: string;
  toPrefix?: string;
  toSchema?: string;
}

const BAR_STEPS = 1000;

async function namespacesOf(end: End): Promise<Job["namespaces"]> {
  const { namespaces } = await end.call("namespaces/list", {});
  return new Map(namespaces.map(({ name, config }) => [name, new Declaration(name, config)]));
}

async function copyNamespaces({ to, namespaces }: Job): Promise<void> {
  const present = await to.call("namespaces/list", {});
  for (const { name: namespace, config } of namespaces.values()) {
    // A store lists this project's namespaces too, before it has been told of them.
    if (to.isDirect || !present.namespaces.some(({ name }) => name === namespace))
      await to.call("namespaces/declare", { namespace, config });
  }
}

async function isEmpty(end: End): Promise<boolean> {
  for await (const page of end.contents.records())
    if (page.some(({ key }) => !isOriginMark(key))) return false;
  for await (const page of end.contents.totals()) if (page.length > 0) return false;
  return (await end.contents.overrides()).length === 0;
}

/** One bar for each step, on a terminal. */
function progressBars(): Pick<Job, "report"> & { stop(): void } {
  let current: { step: string; bar: ReturnType<typeof progress>; done: number } | undefined;
  const stop = () => current?.bar.stop(current.step);
  function report(step: string, share: number): void {
    if (!canPrompt()) return;
    if (current?.step !== step) {
      stop();
      current = {
        step,
        bar: progress({ max: BAR_STEPS }),
        done: 0,
      };
      current.bar.start(step);
    }
    const done = Math.floor(Math.min(share, 1) * BAR_STEPS);
    current.bar.advance(done - current.done, step);
    current.done = done;
  }
  return { report, stop };
}

function summaryOf(
  { namespaces, counts, keys, rules, entries, totals, kept, keptFor, toForget, leftBehind }: Copied,
  from: End,
  to: End,
): string {
  const rows = Object.entries({
    Namespaces: namespaces,
    "Counts, with their debts and grants": counts,
    "Keys and receipts": keys,
    Rules: rules,
    Entries: entries,
    "Daily totals": totals,
  }).map(([name, count]) => `  ${name.padEnd(36)}${count.toLocaleString("en").padStart(12)}`);
  const lines = [inert(`From ${from.place}`), inert(`To ${to.place}`), ...rows];
  if (leftBehind.length > 0)
    lines.push(
      "These overrides need a server. Put them in the app's config:",
      ...leftBehind.map((each) => `  ${inert(each)}`),
    );
  if (kept > 0)
    lines.push(
      `The target has its own data for ${kept.toLocaleString("en")} of these counts, keys and rules, and that was left as it is. To replace it, run this again with --overwrite.`,
      ...keptFor.map((each) => `  ${inert(each)}`),
    );
  if (toForget.source.length > 0)
    lines.push(
      "These were forgotten at the target, so they were left out. Run lymit forget for them at the source too. If you do want them, move to a new prefix, schema or project.",
      ...toForget.source.map((each) => `  ${inert(each)}`),
    );
  if (toForget.target.length > 0)
    lines.push(
      "Nothing was copied. These were forgotten at the source, but the target has its own data for them. Run lymit forget for them there first, or run this again with --overwrite.",
      ...toForget.target.map((each) => `  ${inert(each)}`),
    );
  return lines.join("\n");
}

/** The progress bar exits with 0 on Ctrl-C, which a script would take for a whole copy. */
function sayStopped(): void {
  process.exitCode ||= 130;
  console.error("The copy is not whole. Run the same command again.");
}

async function copy(whole: Job, route: Route): Promise<void> {
  await copyNamespaces(whole);
  // The next run deals with a forgetting that this one misses, and would erase copies from after it.
  const forgotten = new Forgotten({ ...whole, from: await entriesSoFar(whole) });
  await forgotten.compare(route.isFirstRun);
  // Forgetting them at the target would also erase the copies of what they have done since.
  if (whole.copied.toForget.target.length > 0) return;
  const job = { ...whole, from: await forgotten.start() };
  await route.mark();
  await copyRecords(job);
  await copyTotals(job, await copyEntries(job));
  // A draft of a reservation that the target has settled since would charge it again.
  if (job.copied.kept === 0) await copyDrafts(job);
  await forgotten.finish();
}

export async function move(options: MoveOptions): Promise<void> {
  const { project, mode, overwrite = false } = options;
  const tokenVariable = "LYMIT_ADMIN_TOKEN";
  const from = await openEnd({
    ...{
      flag: "--from",
      url: options.from,
      prefix: options.fromPrefix,
      schema: options.fromSchema,
      project,
      mode,
    },
    // Each token goes only to its own server.
    tokenVariable: isServer(options.to) ? "LYMIT_FROM_ADMIN_TOKEN" : tokenVariable,
  });
  const to = await openEnd({
    flag: "--to",
    url: options.to,
    prefix: options.toPrefix,
    schema: options.toSchema,
    project,
    mode,
    tokenVariable,
  });
  if (from.origin === to.origin) throw new Error("--from and --to are the same place.");

  // To match a source that has been emptied, a run would remove every earlier copy.
  if (await isEmpty(from))
    throw new Error(
      "The source has nothing of Lymit's. Check --from, and its prefix, schema, project or mode.",
    );

  const namespaces = await namespacesOf(from);
  const route = await checkRoute(from, to, [...namespaces.keys()]);

  const bars = progressBars();
  process.once("exit", sayStopped);
  const copied: Copied = {
    namespaces: namespaces.size,
    counts: 0,
    keys: 0,
    rules: 0,
    entries: 0,
    totals: 0,
    kept: 0,
    keptFor: [],
    toForget: { source: [], target: [] },
    leftBehind: [],
  };
  try {
    await copy({ from, to, overwrite, namespaces, copied, report: bars.report }, route);
  } finally {
    process.off("exit", sayStopped);
    bars.stop();
    from.close();
    to.close();
  }
  print({ ...copied, from: from.place, to: to.place }, summaryOf(copied, from, to));
  if (copied.kept > 0 || Object.values(copied.toForget).flat().length > 0) process.exitCode = 1;
}
