import { MAX_AMOUNT } from "@lymit/sdk/internal";

/** The output to reserve where nothing says how long the answer will be. */
export const DEFAULT_OUTPUT = 4096;
export const REASONING_OUTPUT = 32_000;
/** Few answers are longer, so calls share a budget that has this much for each. */
export const SHARED_OUTPUT = 2048;
/** OpenAI refuses a smaller cap. */
export const SMALLEST_CAP = 16;

/** The shortest answer that is worth paying for. A reasoning model needs room to think first. */
export const usefulOutput = (reasons?: boolean) => (reasons ? 4096 : 256);

/** Amounts of output, over all of a call's choices. None is more than the one before it. */
export interface OutputRange {
  /** What to reserve if the budget has it. */
  wanted: number;
  /** With less than this, it is better to wait for other calls to give back what they hold. */
  enough: number;
  /** This much will do where calls start together. It is 0 for a call that does not share. */
  shared: number;
  /** With less than this the call is refused, unless the budget's whole ceiling is small. */
  useful: number;
  /** With less than this the call cannot be made. */
  smallest: number;
}

/** Takes the amounts for one choice. Those that are left out are the same as `wanted`. */
export function outputRange(
  choices: number,
  { wanted, enough = wanted, shared = 0, useful = wanted, smallest = wanted }: Amounts,
): OutputRange {
  const within = (amount: number) =>
    Math.min(choices * Math.min(Math.max(amount, smallest), wanted), MAX_AMOUNT);
  return {
    wanted: within(wanted),
    enough: within(Math.max(enough, useful)),
    shared: shared && within(shared),
    useful: within(useful),
    smallest: within(smallest),
  };
}

type Amounts = Partial<OutputRange> & { wanted: number };
