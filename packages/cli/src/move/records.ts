import { type StateRecord, stateKeyIn, withRule } from "@lymit/sdk/internal";
import type { ActionInput } from "@lymit/server/admin";
import { isForgottenMark } from "./forgotten";
import type { Job } from "./job";
import { isOriginMark } from "./origins";
import { requestsOf } from "./pages";
import { asRules, isMark, type Marks, overrideIn, setOverrides } from "./rules";

type Moved = ActionInput<"move/write-records">["records"][number];

const MOST_NAMED = 20;

/** These marks are about the store that has them. */
const isOfStore = (key: string) => isOriginMark(key) || isForgottenMark(key);

/** Gives how many of them the target has kept its own data for. It finds the first of those by halving. */
async function write(job: Job, all: Moved[]): Promise<number> {
  const { from, to, overwrite, copied } = job;
  let total = 0;
  for (const records of requestsOf(all)) {
    const { kept } = await to.call("move/write-records", {
      records,
      origin: from.origin,
      overwrite,
    });
    total += kept;
    if (kept === 0 || copied.keptFor.length >= MOST_NAMED) continue;
    const [{ key } = { key: "" }] = records;
    const half = records.length >> 1;
    if (half > 0)
      for (const part of [records.slice(0, half), records.slice(half)]) await write(job, part);
    else copied.keptFor = [...new Set([...copied.keptFor, stateKeyIn(key)])];
  }
  return total;
}

/** Deletes an earlier run's copies of what the source has dropped since, as a reset does. */
async function prune(job: Job): Promise<Marks> {
  const { from, to, report } = job;
  const { records: total } = await to.call("move/describe", {});
  const marks: Marks = new Map();
  let seen = 0;
  for await (const page of to.contents.records()) {
    seen += page.length;
    report("Checking the target", seen / (total || 1));
    const copies = page.filter(({ key, origin }) => origin === from.origin && !isOfStore(key));
    for (const { key, value } of copies) if (isMark(key)) marks.set(key, value?.amount);
    for (const keys of requestsOf(copies.flatMap(({ key }) => (isMark(key) ? [] : key)))) {
      const missing = await from.contents.missing(keys);
      await write(
        { ...job, overwrite: false },
        missing.map((key) => ({ key, value: null })),
      );
    }
  }
  return marks;
}

/** Copies counts, with their grants and rules, and receipts. */
export async function copyRecords(job: Job): Promise<void> {
  const { from, to, copied, report } = job;
  const marks = await prune(job);
  const overrides = await from.contents.overrides();
  const rules = asRules(job, to.isDirect ? overrides : []);
  const asMoved = (key: string, record: StateRecord) => ({
    key,
    value: record as unknown as Moved["value"],
  });

  function convert({ key, value }: Moved): Moved {
    if (key.startsWith("#")) {
      copied.keys++;
      return { key, value };
    }
    copied.counts++;
    const record = value as unknown as StateRecord;
    const [own, given] = [overrideIn(key, record), rules.get(key)];
    rules.delete(key);
    if (to.isDirect && (own || given)) copied.rules++;
    else if (own) overrides.push(own);
    return given || (own && !to.isDirect) ? asMoved(key, withRule(record, given)) : { key, value };
  }

  const { records: total } = await from.call("move/describe", {});
  for await (const page of from.contents.records()) {
    const data = page.filter(({ key }) => !isMark(key) && !isOfStore(key));
    const kept = await write(job, data.map(convert));
    copied.kept += kept;
    report("Copying counts and keys", (copied.counts + copied.keys) / (total || 1));
  }
  copied.rules += rules.size;
  const kept = await write(
    job,
    [...rules].map(([key, rule]) => asMoved(key, withRule(undefined, rule))),
  );
  copied.kept += kept;
  if (!to.isDirect) await setOverrides(job, overrides, marks);
}
