// As a Redis function, all that is at the top level of these files lives on from call to call.
// Making tables is what costs most in Lua, so they are reused, and each call resets what it reads.

import { applyOne, applyTogether } from "../../sdk/src/engine/apply";
import { NONE } from "../../sdk/src/engine/constants";
import { classifyBatch, replyTtl } from "../../sdk/src/engine/deduplicate";
import { blankState, blankVerdict, saveState } from "../../sdk/src/engine/state";
import type { StateStorage, Verdict } from "../../sdk/src/engine/types";
import { beginLedger, writeLedger } from "./ledger";
import { redisTime } from "./ledger-format";
import { saveNamespaces } from "./namespaces";
import { beginReply, markReplayed, packReply, sequenceOf, writeVerdict } from "./reply";
import { openRequest, readCallSize, readOperation, readSettings, settings } from "./request";
import { applySpecialized } from "./specialized";
import {
  deferredStorage,
  type PlacedOperation,
  readKeys,
  redisStorage,
  ttlText,
  writeKeys,
} from "./storage";

/** Real time runs on while a test's clock stands still, and must not expire its keys. */
const GRACE_UNDER_TEST_CLOCK = 3_600_000;

/** Lua rebuilds a full table whenever a field that is nil is set. Two more fields double its room. */
const roomyState = () => ({ ...blankState(), spare: 0, otherSpare: 0 });

const firstOperation = {} as PlacedOperation;
const firstState = roomyState();
const firstVerdict = blankVerdict(firstOperation.policy, 0);
const groupOperations = [firstOperation];
const groupStates = [firstState];
const groupVerdicts = [firstVerdict];

const applyRepeatedly = specialize((times: number, now: number) => {
  deferredStorage.changed = false;
  for (const turn of $range(1, times)) {
    applyOne(
      deferredStorage as unknown as StateStorage,
      firstOperation,
      now,
      firstState,
      firstVerdict,
      turn > 1,
    );
    writeVerdict(firstVerdict, firstOperation.cost);
  }
  if (deferredStorage.changed) saveState(redisStorage, firstState);
});

const applyGroup = specialize((size: number, now: number) => {
  for (const place of $range(1, size - 1)) {
    if (groupOperations[place] === undefined) {
      groupOperations[place] = {} as PlacedOperation;
      groupStates[place] = roomyState();
      groupVerdicts[place] = blankVerdict(firstOperation.policy, now);
    }
    readOperation(groupOperations[place] as PlacedOperation);
  }
  applyTogether(redisStorage, groupOperations, size, now, groupStates, groupVerdicts);
  for (const place of $range(0, size - 1)) {
    writeVerdict(groupVerdicts[place] as Verdict, (groupOperations[place] as PlacedOperation).cost);
  }
});

function applyGenerally(size: number, now: number): void {
  readOperation(firstOperation);
  if (size === 1) {
    applyOne(redisStorage, firstOperation, now, firstState, firstVerdict);
    writeVerdict(firstVerdict, firstOperation.cost);
  } else if (size < 0) applyRepeatedly(-size, now);
  else applyGroup(size, now);
}

function applyCalls(now: number): void {
  beginReply();
  beginLedger();
  for (let size = readCallSize(); size !== undefined; size = readCallSize()) {
    if (size !== 1 || !applySpecialized(now)) applyGenerally(size, now);
  }
}

/** What `executeBatch` does, on packed values. The first key is the one that saves the reply. */
export function main(keys: string[], args: string[]): string {
  if (args[0] !== settings.text) readSettings(args[0] as string);
  const { lifetime, clock, hasLogs } = settings;
  const [isDryRun, sentAt, sequence, nonce, announced] = openRequest(args[1] as string);
  const saved = readKeys(keys, hasLogs);
  const now = clock === NONE ? redisTime() : clock;
  const age = now - sentAt;
  const status = classifyBatch(sequence, saved ? sequenceOf(saved) : NONE, age, lifetime);
  if (status === "replay") return markReplayed(saved as string);
  if (status === "stale") return struct.pack("<d", now);

  applyCalls(now);
  const reply = packReply(now, sequence);
  if (isDryRun) return reply;
  // An ACL that forbids the ledger's commands must stop the batch before any count has changed.
  writeLedger(keys, now, nonce);
  // Before the counts, because Redis refuses a script for lack of memory only until its first write.
  redis.call("PSETEX", keys[0] as string, ttlText(replyTtl(sequence, age, lifetime)), reply);
  writeKeys(now, clock === NONE ? 1000 : GRACE_UNDER_TEST_CLOCK);
  if (announced !== 0) saveNamespaces(keys[announced[0] - 1] as string, announced[1], now);
  return reply;
}
