import type { Command } from "commander";
import { command, port, type StoreOptions, withStoreFlags } from "../define";
import { print } from "../terminal/output";

export function dashboardCommand(program: Command): void {
  withStoreFlags(
    command(
      program,
      "dashboard",
      "Open the dashboard on the Redis or Postgres that an app counts in",
      "dashboard",
      "dashboard --postgres postgres://app@127.0.0.1/app",
    ),
  )
    .option("--port <port>", "0 picks a free one", port, 5965)
    .action(async ({ port, ...flags }: StoreOptions & { port: number }) => {
      const [{ serveDirect }, { findStore }] = await Promise.all([
        import("@lymit/server"),
        import("../project/store"),
      ]);
      const store = await findStore(flags);
      if (!store)
        throw new Error(
          "This project does not count in Redis or Postgres. Give --redis or --postgres. A server, and lymit dev, have the dashboard at their own address.",
        );
      const { url, adminToken, close } = await serveDirect({ ...store, port }).catch((error) => {
        throw error.code === "EADDRINUSE"
          ? new Error(`Port ${port} is in use. Choose another with --port.`)
          : error;
      });
      for (const signal of ["SIGTERM", "SIGINT"])
        process.once(signal, () => close().then(() => process.exit(0)));
      const dashboardUrl = `${url}/#token=${adminToken}`;
      print({ url, adminToken, dashboardUrl }, `The dashboard is at ${dashboardUrl}`);
    });
}
