import { copyFileSync, existsSync } from 'node:fs';
import manifest from '../package.json' with { type: 'json' };
import { writeAtomically } from '../src/events/blobs.ts';

async function emptyCluster(): Promise<Uint8Array> {
  const { PGlite } = await import('@electric-sql/pglite');
  const pg = await PGlite.create({ initDbStartParams: ['--wal-segsize=1'] });
  // The templates are two thirds of the files, and no other database is ever made.
  for (const name of ['template0', 'template1']) {
    await pg.exec(`alter database ${name} is_template false`);
    await pg.exec(`drop database ${name}`);
  }
  const archive = await pg.dumpDataDir('gzip');
  await pg.close();
  return new Uint8Array(await archive.arrayBuffer());
}

/** The empty PostgreSQL cluster that an SQL index starts from. It is made once for each version of PGlite. */
export async function buildCluster(): Promise<void> {
  const cached = `node_modules/.cache/solvita/empty-cluster-${manifest.dependencies['@electric-sql/pglite']}.tar.gz`;
  if (!existsSync(cached)) await writeAtomically(cached, await emptyCluster());
  copyFileSync(cached, 'dist/empty-cluster.tar.gz');
}
