import type { StateRecord } from "@lymit/sdk/internal";
import { withRule } from "@lymit/sdk/internal";
import type { ActionInput } from "@lymit/server/admin";
import type { Job } from "./job";
import { pagesOf, requestsOf } from "./pages";
import { asRules, overrideIn, overridesOf, setOverrides } from "./rules";

type Moved = ActionInput<"move/write-records">["records"][number];

async function write({ from, to, overwrite }: Job, all: Moved[]): Promise<number> {
  let kept = 0;
  for (const records of requestsOf(all))
    kept += (await to.call("move/write-records", { records, origin: from.origin, overwrite })).kept;
  return kept;
}

/** Deletes an earlier run's copies of what the source has dropped since, as a reset does. */
async function prune(job: Job): Promise<void> {
  const { from, to, report } = job;
  const { records: total } = await to.call("move/describe", {});
  let seen = 0;
  for await (const page of pagesOf((at) => to.call("move/read-records", at))) {
    seen += page.length;
    report("Checking the target", seen / (total || 1));
    for (const keys of requestsOf(
      page.flatMap(({ key, origin }) => (origin === from.origin ? key : [])),
    )) {
      const missing = await from.call("move/find-missing", { keys });
      await write(
        { ...job, overwrite: false },
        missing.keys.map((key) => ({ key, value: null })),
      );
    }
  }
}

/** Copies counts, with their grants and rules, and receipts. */
export async function copyRecords(job: Job): Promise<void> {
  const { from, to, copied, report } = job;
  await prune(job);
  const overrides = await overridesOf(from);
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
  for await (const page of pagesOf((at) => from.call("move/read-records", at))) {
    const kept = await write(job, page.map(convert));
    copied.kept += kept;
    report("Copying counts and keys", (copied.counts + copied.keys) / (total || 1));
  }
  copied.rules += rules.size;
  const kept = await write(
    job,
    [...rules].map(([key, rule]) => asMoved(key, withRule(undefined, rule))),
  );
  copied.kept += kept;
  if (!to.isDirect) await setOverrides(job, overrides);
}
