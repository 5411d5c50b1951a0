import { Hono } from "hono";
import { honoApp } from "./hono-app.js";

export default honoApp(Hono);
