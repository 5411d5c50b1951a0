import { chromium } from "playwright-core";
import { findProgram } from "./find-program.js";

export function launchBrowser() {
  return chromium.launch({
    executablePath: findProgram("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}
