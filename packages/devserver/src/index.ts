export { type Credentials, isRunning, readCredentials, writeCredentials } from "./credentials";
export { type DevServer, type DevServerOptions, startDevServer } from "./dev-server";
export { workerPath } from "./worker-path";
