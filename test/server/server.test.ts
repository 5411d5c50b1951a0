import { afterAll, beforeAll } from "vitest";
import { startNodeHost, startWorkersHost } from "../support/hosts.js";
import { startPostgres } from "../support/postgres.js";
import { describeWith } from "../support/programs";
import { startCluster, startRedis } from "../support/redis.js";
import { accessCases } from "./access";
import { analyticsCases } from "./analytics";
import { customerCases } from "./customers";
import { grantCases } from "./grants";
import { httpCases } from "./http";
import { ledgerCases } from "./ledger";
import { overrideCases } from "./overrides";

for (const [program, name, start] of [
  [undefined, "on workerd", startWorkersHost],
  ["redis-server", "on two Node processes and Redis", () => startNodeHost(startRedis)],
  ["redis-server", "on two Node processes and a Cluster", () => startNodeHost(startCluster)],
  ["initdb", "on two Node processes and Postgres", () => startNodeHost(startPostgres)],
]) {
  describeWith(program, `the server ${name}`, () => {
    const host = {};
    beforeAll(async () => Object.assign(host, await start()));
    afterAll(() => host.close());
    for (const cases of [
      httpCases,
      accessCases,
      overrideCases,
      grantCases,
      analyticsCases,
      customerCases,
      ledgerCases,
    ])
      cases(host);
  });
}
