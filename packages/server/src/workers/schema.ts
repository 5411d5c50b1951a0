/** Creates an object's tables on first use, and refuses tables that a newer release wrote. */
export function openTables(sql: SqlStorage, version: number, tables: string): void {
  sql.exec("CREATE TABLE IF NOT EXISTS format (version INTEGER NOT NULL)");
  const stored = sql.exec<{ version: number }>("SELECT version FROM format").toArray()[0]?.version;
  if (stored === version) return;
  if (stored !== undefined)
    throw new Error(`This object has format ${stored}, which needs a newer Lymit.`);
  sql.exec(tables);
  sql.exec("INSERT INTO format VALUES (?)", version);
}
