import { checkIdentifier } from "../config/checks";
import { Declaration, type DeclaredPolicy, tierOf } from "../config/declaration";
import { buildOperation, type DeclaredOperation } from "../config/operation";
import { LATE_SETTLE_GRACE, LONG_AGO } from "../engine/constants";
import { badRequest } from "../errors";
import type { OpenReservation } from "./open-reservation";

// An id says all that a settle needs, so that another process can settle without the config:
// rsv3.<policy>.<identifier>.<receiptId>.<anchor>.<refused | landed<when> | when it was sent>[.<labels>]
//
// Versions 1 and 2 do not say when it landed.

const encodedPolicies = new WeakMap<DeclaredPolicy, string>();

function encode(value: unknown): string {
  const ascii = JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return btoa(ascii).replace(/[+/=]/g, (sign) => (sign === "+" ? "-" : sign === "/" ? "_" : ""));
}

function decode(text = ""): unknown {
  return JSON.parse(atob(text.replaceAll("-", "+").replaceAll("_", "/")));
}

function encodePolicy(policy: DeclaredPolicy): string {
  let encoded = encodedPolicies.get(policy);
  if (encoded === undefined) {
    const { declaration, tier, override, namedZone, configZone } = policy;
    const own = Object.entries(declaration.config.tiers ?? {}).filter(([name]) => name === tier);
    const tiers = tier ? Object.fromEntries(own) : undefined;
    // The config's zone may suit only a tier that is left out.
    const timeZone = declaration.policy(tier).timeZone;
    const config = { ...declaration.config, tiers, timeZone };
    const options = {
      tier: tierOf(policy),
      override,
      timeZone: namedZone ?? (timeZone ? undefined : configZone),
    };
    encoded = `rsv3.${encode([declaration.name, config, options])}`;
    encodedPolicies.set(policy, encoded);
  }
  return encoded;
}

export function reservationId({ operation, verdict, isOpen, takenAt }: OpenReservation): string {
  const { policy, identifier, receiptId, anchor, note } = operation;
  const standing = !isOpen ? "refused" : verdict.degraded ? verdict.now : `landed${takenAt}`;
  const labels = note ? `.${encode({ user: note.user, tags: note.tags })}` : "";
  return `${encodePolicy(policy)}.${encode(identifier)}.${receiptId}.${anchor}.${standing}${labels}`;
}

export function parseReservationId(id: string): {
  reserve: DeclaredOperation;
  takenAt: number | undefined;
} {
  let reserve: DeclaredOperation;
  let standing: string | undefined;
  try {
    const parts =
      /^rsv[123]\.([\w-]+)\.([\w-]+)\.(\d{1,16})\.(-?\d+)\.(refused|landed\d{0,16}|\d+)(?:\.([\w-]+))?$/.exec(
        id,
      ) as string[];
    const [name, config, options] = decode(parts[1]) as [unknown, { tiers?: unknown }, object];
    const identifier = checkIdentifier(decode(parts[2]));
    // Version 0.1.0 wrote an empty tier as the `tiers`.
    reserve = buildOperation(
      "reserve",
      new Declaration(name, { ...config, tiers: config.tiers || undefined }),
      identifier,
      { ...options, ...(parts[6] && (decode(parts[6]) as object)) },
    );
    reserve.anchor = Number(parts[4]);
    reserve.receiptId = Number(parts[3]);
    standing = parts[5];
  } catch {
    throw badRequest("That is not a reservation id. Pass the id that reserve() returned, whole.");
  }
  if (Date.now() - Number(standing) > reserve.policy.maxHold + LATE_SETTLE_GRACE) {
    throw badRequest("This reservation is too old to settle only once. Use charge() instead.");
  }
  // A refused one has no receipt, so a plain settle leaves everything as it is.
  if (standing === "refused") return { reserve, takenAt: 0 };
  const [, landedAt] = standing?.split("landed") ?? [];
  return {
    reserve,
    takenAt: landedAt === undefined ? undefined : Number(landedAt || LONG_AGO + 1),
  };
}
