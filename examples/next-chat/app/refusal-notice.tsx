import type { ParsedRefusal } from "@lymit/react";
import { LEAST_ANSWER } from "../lib/plans";

const MINUTE = 60_000;
/** A message of fewer characters costs too little for shortening it to matter. */
const LONG_MESSAGE = 200;

/** A refusal, with the message that it turned away and when. */
export interface Refused extends ParsedRefusal {
  text: string;
  at: number;
}

interface Props {
  refused: Refused;
  remaining: number;
  hasHistory: boolean;
}

/** It rounds up, so that a message sent in the minute shown gets through. */
function formatTime(time: number): string {
  return new Date(Math.ceil(time / MINUTE) * MINUTE).toLocaleString(undefined, {
    day: "numeric",
    month: "long",
    hour: "numeric",
    minute: "2-digit",
  });
}

/** How to send less, if that could help. */
function savingFor({ refused, remaining, hasHistory }: Props): string | undefined {
  if (remaining < LEAST_ANSWER) return undefined;
  const isLong = refused.text.length >= LONG_MESSAGE;
  if (!hasHistory) return isLong ? "Shorten it" : undefined;
  return `Each message resends the whole chat, so ${isLong ? "shorten it or " : ""}start a new chat`;
}

/** Lymit's own message names its limit. A product can put the reason in its own words. */
function adviceFor(props: Props): string {
  const { reason, retryAfter, message, at } = props.refused;
  if (reason === "busy") return "Another answer is still being written. Try again in a moment.";
  if (reason !== "exhausted" && reason !== "insufficient" && reason !== "too_large") return message;
  const saving = savingFor(props);
  if (retryAfter === undefined)
    return `That message would cost more than your plan allows in a month. ${saving ? `${saving}, or buy` : "Buy"} credit or upgrade.`;
  const renewal = formatTime(at + 1000 * retryAfter);
  return saving
    ? `That message would cost more than you have left. ${saving}. Or buy credit, or wait until ${renewal}.`
    : `You have too little left for another answer. You can go on from ${renewal}, or now if you buy credit or upgrade.`;
}

export function RefusalNotice(props: Props) {
  return <p role="alert">{adviceFor(props)}</p>;
}
