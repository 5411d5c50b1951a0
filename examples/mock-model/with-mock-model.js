#!/usr/bin/env node
import { modelVariables, runUntilStopped } from "./run.js";

const [program, ...args] = process.argv.slice(2);
process.exit(await runUntilStopped(program, args, await modelVariables()));
