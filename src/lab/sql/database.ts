import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import manifest from '../../../package.json' with { type: 'json' };
import { debug } from '../../diagnostics.ts';
import { messageOf } from '../../errors.ts';
import { blobRefOf } from '../../events/blobs.ts';
import { packagePath } from '../../package-path.ts';
import { networksProjection } from '../../projections/networks/networks.ts';
import { parsers } from './parsers.ts';
import { indexes, schema } from './schema.ts';
import { TimedPostgres } from './timed-postgres.ts';

// PGlite neither syncs nor checks its files, and may hang on damaged ones. So a folder is opened only if it is just as
// the last command left it: a seal lists every file's size and time of change.

const version = [schema, indexes, manifest.dependencies['@electric-sql/pglite'], networksProjection.name];

const settings = [
  'wal_level=minimal',
  'max_wal_senders=0',
  'max_wal_size=64MB',
  'work_mem=32MB',
  'temp_file_limit=4GB',
  // Postgres must meet its own limit of nesting before Node meets its limit of stack, which PGlite would not report.
  'max_stack_depth=100kB',
];

async function startPostgres(folder: string, options?: PGliteOptions): Promise<TimedPostgres> {
  const startParams = [...PGlite.defaultStartParams, ...settings.flatMap((setting) => ['-c', setting])];
  const pg = new TimedPostgres(join(folder, 'data'), { ...options, parsers, startParams });
  await pg.waitReady;
  return pg;
}

/** The index's folder. Its user holds the lock on it. */
export class Database {
  private constructor(
    readonly pg: TimedPostgres,
    private readonly folder: string,
  ) {}

  /** The database in the folder, if it is sound. */
  static async reopen(folder: string): Promise<Database | undefined> {
    try {
      dropSpills(folder);
      if (readFileSync(join(folder, 'seal'), 'utf8') !== sealOf(folder)) return undefined;
      return new Database(await startPostgres(folder), folder);
    } catch (error) {
      debug('SQL index not reopened', { reason: messageOf(error) });
      return undefined;
    }
  }

  /** Starts from an empty cluster that the build made, since making one takes seconds and most of a gigabyte. */
  static async create(folder: string): Promise<Database> {
    for (const name of ['seal', 'data']) rmSync(join(folder, name), { recursive: true, force: true });
    const loadDataDir = new Blob([readFileSync(packagePath('dist', 'empty-cluster.tar.gz'))], {
      type: 'application/gzip',
    });
    const pg = await startPostgres(folder, { loadDataDir });
    await pg.exec(schema);
    return new Database(pg, folder);
  }

  /** Through a file, since PGlite's own `/dev/blob` is read byte by byte. */
  async copy(table: string, rows: Uint8Array, { freeze }: { freeze: boolean }): Promise<void> {
    const path = join(this.folder, 'data', 'rows');
    writeFileSync(path, rows);
    await this.pg.exec(`copy ${table} from 'rows' (format binary, freeze ${freeze})`);
    rmSync(path);
  }

  /** From here on, a kill during a query that changes no file costs no rebuild. */
  async checkpoint(): Promise<void> {
    await this.pg.exec('checkpoint');
    this.seal();
  }

  async close(isSound: boolean): Promise<void> {
    if (this.pg.timeout) {
      this.pg.abandon();
      return dropSpills(this.folder);
    }
    rmSync(join(this.folder, 'seal'), { force: true });
    await this.pg.close();
    if (isSound) this.seal();
  }

  private seal(): void {
    writeFileSync(join(this.folder, 'seal'), sealOf(this.folder));
  }
}

/** A query that was cut off may have left a large sort behind. */
function dropSpills(folder: string): void {
  rmSync(join(folder, 'data', 'base', 'pgsql_tmp'), { recursive: true, force: true });
}

function sealOf(folder: string): string {
  const data = join(folder, 'data');
  const names = existsSync(data) ? readdirSync(data, { recursive: true, encoding: 'utf8' }) : [];
  const files = names.sort().flatMap((name) => {
    const stats = statSync(join(data, name));
    return stats.isFile() ? [[name, stats.size, stats.ctimeMs]] : [];
  });
  return blobRefOf(JSON.stringify([version, files]));
}
