import { LymitError } from "@lymit/sdk";
import {
  type Connection,
  type Driver,
  driverOf,
  type Parameter,
  type PostgresClient,
} from "./drivers";
import { sqlStateOf } from "./errors";

/** A schema, a table or a function that is not there. */
const MISSING = ["3F000", "42P01", "42883"];
/** Another process made the tables, after this transaction's snapshot was taken. */
const MADE_MEANWHILE = ["42P06", "42P07", "23505", "40001"];

/** A client and its tables, which it makes or upgrades on first use. */
export class Database {
  readonly driver: Driver;
  private hasSeenTables = false;

  constructor(
    client: PostgresClient,
    private readonly migration: string,
  ) {
    this.driver = driverOf(client);
  }

  /** Gives rows as arrays. */
  query<Row extends unknown[]>(text: string, ...values: Parameter[]): Promise<Row[]> {
    return this.withConnection((connection) => this.queryOn<Row>(connection, text, values));
  }

  async queryOn<Row extends unknown[]>(
    connection: Connection,
    text: string,
    values: Parameter[],
    name?: string,
  ): Promise<Row[]> {
    const mayMigrate = !this.hasSeenTables;
    const rows = await connection.send(text, values, name).catch(async (error) => {
      if (!MISSING.includes(sqlStateOf(error) ?? "")) throw error;
      // Tables that were made afresh would hide the loss, and be in the way of a restore.
      if (!mayMigrate)
        throw new LymitError(
          "internal",
          "Lymit's tables have gone from Postgres, or are of another version. Restore them, or restart this process to have it make or upgrade them.",
        );
      await this.migrateOn(connection);
      return connection.send(text, values);
    });
    this.hasSeenTables = true;
    return rows as Row[];
  }

  migrate(): Promise<void> {
    return this.withConnection((connection) => this.migrateOn(connection));
  }

  private async migrateOn(connection: Connection): Promise<void> {
    await connection.send(this.migration, []).catch((error) => {
      if (!MADE_MEANWHILE.includes(sqlStateOf(error) ?? "")) throw error;
    });
  }

  private async withConnection<Result>(work: (connection: Connection) => Promise<Result>) {
    const connection = await this.driver.connect();
    if (!connection) throw new LymitError("timeout", "Postgres gave no connection in time.");
    try {
      return await work(connection);
    } catch (error) {
      connection.release(true);
      throw error;
    } finally {
      connection.release();
    }
  }
}

export type Query = Database["query"];
