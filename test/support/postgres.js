import { execFileSync, spawn } from "node:child_process";
import { chownSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { descendants, isAlive } from "./cli.js";
import { findProgram } from "./find-program.js";
import { capture, eventually, freePort, scratchDirectory, stop } from "./processes.js";

/** Postgres and PgBouncer refuse to run as root. */
function newFolder() {
  const cwd = scratchDirectory();
  if (process.getuid() !== 0) return { cwd };
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "postgres"])));
  chownSync(cwd, uid, gid);
  return { cwd, uid, gid };
}

const urlAt = (port, user = "postgres") => `postgres://${user}@127.0.0.1:${port}/postgres`;

/** With `primary`, it is a replica of that one. */
export async function startPostgres(settings = {}, primary) {
  const [port, options] = [await freePort(), newFolder()];
  const data = join(options.cwd, "data");
  const [program, ...how] = primary
    ? ["pg_basebackup", "-R", "-c", "fast", "-d", primary.url]
    : ["initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8"];
  execFileSync(findProgram(program), ["-D", data, "--no-sync", ...how], options);
  const all = { port, listen_addresses: "127.0.0.1", unix_socket_directories: "", ...settings };
  const flags = Object.entries(all).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
  let child;
  const logs = [];
  async function start() {
    child = spawn(findProgram("postgres"), ["-D", data, ...flags], options);
    logs.push(capture(child));
    await eventually(() => logs.at(-1).text.includes("ready to accept"), 60_000);
  }
  await start();
  const admin = new pg.Pool({ connectionString: urlAt(port) }).on("error", () => {});
  return {
    port,
    url: urlAt(port),
    urlAt,
    admin,
    start,
    dump: (...flags) =>
      execFileSync(findProgram("pg_dump"), [...flags, urlAt(port)], {
        encoding: "utf8",
        maxBuffer: 1e8,
      }),
    log: () => logs.map(({ text }) => text).join(""),
    /** `kill -9` of the server and of every process that it has started. */
    async kill() {
      child.kill("SIGSTOP");
      const children = descendants(child.pid).map(({ pid }) => pid);
      for (const pid of children) if (isAlive(pid)) process.kill(pid, "SIGKILL");
      await stop(child);
      await eventually(() => !children.some(isAlive));
      rmSync(join(data, "postmaster.pid"), { force: true });
    },
    /** Stops the server and all that it has started, and leaves their sockets open. */
    freeze() {
      child.kill("SIGSTOP");
      for (const { pid } of descendants(child.pid)) if (isAlive(pid)) process.kill(pid, "SIGSTOP");
    },
    async restart() {
      await stop(child, "SIGINT");
      await start();
    },
    async close() {
      await admin.end();
      await stop(child, "SIGQUIT");
      rmSync(options.cwd, { recursive: true });
    },
  };
}

/** In transaction mode, and by default with fewer server connections than its clients will open. */
export async function startPgBouncer(postgres, settings = { default_pool_size: 2 }) {
  const [port, options] = [await freePort(), newFolder()];
  const lines = [
    ...["[databases]", `postgres = host=127.0.0.1 port=${postgres.port} user=postgres`],
    ...["[pgbouncer]", "listen_addr = 127.0.0.1", `listen_port = ${port}`, "unix_socket_dir ="],
    ...["auth_type = any", "pool_mode = transaction"],
    ...Object.entries(settings).map((pair) => pair.join(" = ")),
  ];
  writeFileSync(join(options.cwd, "pgbouncer.ini"), lines.join("\n"));
  const child = spawn(findProgram("pgbouncer"), ["pgbouncer.ini"], options);
  const output = capture(child);
  await eventually(() => output.text.includes("process up"));
  return { port, url: urlAt(port), close: () => stop(child) };
}
