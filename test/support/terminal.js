import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { CLI, cleanEnv } from "./cli.js";
import { eventually, scratchDirectory } from "./processes.js";

/** Runs the CLI in a real terminal: a tmux server of its own. */
export function inTerminal(args, cwd) {
  const socket = join(scratchDirectory(), "tmux");
  const tmux = (...words) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...words], {
      encoding: "utf8",
      env: cleanEnv({ CI: undefined }),
    });
  // The outer shell survives Ctrl-C, to say how the command ended.
  tmux(
    "new-session",
    "-d",
    "-x",
    "140",
    "-y",
    "70",
    "-c",
    cwd,
    "sh",
    "-c",
    'trap : INT; "$@"; echo "exit $?"; read _',
    "sh",
    process.execPath,
    CLI,
    ...args,
  );
  const screen = () => tmux("capture-pane", "-p", "-J");
  const see = (text) =>
    eventually(() => {
      if (!screen().includes(text)) throw new Error(`"${text}" is not on the screen:\n${screen()}`);
      return screen();
    });
  return {
    see,
    async after(text, ...keys) {
      await see(text);
      for (const key of keys) tmux("send-keys", key);
    },
    close: () => tmux("kill-server"),
  };
}
