import { spawn } from "node:child_process";
import { once } from "node:events";
import { startMockModel } from "./index.js";

/** The variables that OpenAI's clients read: your own if you have a key, or else the mock's. */
export async function modelVariables() {
  const { OPENAI_API_KEY, OPENAI_BASE_URL = "https://api.openai.com/v1" } = process.env;
  if (OPENAI_API_KEY) return { OPENAI_API_KEY, OPENAI_BASE_URL };
  console.log("OPENAI_API_KEY is not set, so a local mock model will answer.");
  return { OPENAI_API_KEY: "mock", OPENAI_BASE_URL: (await startMockModel()).baseURL };
}

/** Runs a command until it ends or this process is told to, and returns its exit code. */
export async function runUntilStopped(program, args, variables) {
  const child = spawn(program, args, {
    stdio: "inherit",
    env: { ...process.env, ...variables },
    shell: process.platform === "win32",
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
  return (await once(child, "exit"))[0] ?? 0;
}
