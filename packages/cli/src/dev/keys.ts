import type { DevServer } from "@lymit/devserver";
import colors from "picocolors";
import { messageOf } from "../terminal/output";

/** The last is longer than a client waits by default. */
const LATENCIES = [0, 300, 1500];
const CTRL_C = "\u0003";
const CTRL_D = "\u0004";

async function openInBrowser(url: string): Promise<string> {
  await (await import("open")).default(url);
  return "Opening it in your browser.";
}

export function listenForKeys(server: DevServer, quit: () => void): void {
  let outage = false;
  let slowness = 0;
  const keys: Record<string, [label: string, run: () => unknown]> = {
    d: ["dashboard", () => openInBrowser(server.dashboardUrl)],
    l: ["lab", () => openInBrowser(`${server.url}/lab`)],
    r: [
      "reset",
      async () => {
        const { namespaces } = await server.admin("namespaces/list", { mode: "test" });
        for (const { name } of namespaces)
          await server.admin("counters/reset", { mode: "test", namespace: name, all: true });
        return "Everyone has a fresh allowance.";
      },
    ],
    o: [
      "outage",
      () => {
        outage = !outage;
        server.setOutage(outage);
        return outage
          ? "Outage on: every decision gets a 503, so your fail mode decides."
          : "Outage off.";
      },
    ],
    s: [
      "slow",
      () => {
        const latency = LATENCIES[++slowness % LATENCIES.length] as number;
        server.setLatency(latency);
        return latency > 0 ? `Every decision now takes ${latency} ms longer.` : "No added latency.";
      },
    ],
    q: ["quit", quit],
  };
  console.log(
    `  ${Object.entries(keys)
      .map(([key, [label]]) => `${colors.bold(key)} ${colors.dim(label)}`)
      .join("   ")}\n`,
  );

  process.stdin.setRawMode(true).setEncoding("utf8");
  process.stdin.on("data", async (key: string) => {
    if (key === CTRL_C || key === CTRL_D) return quit();
    try {
      const said = key.length === 1 ? await keys[key.toLowerCase()]?.[1]() : undefined;
      if (said) console.log(colors.yellow(`  ${said}`));
    } catch (error) {
      console.log(colors.red(`  ${messageOf(error)}`));
    }
  });
}
