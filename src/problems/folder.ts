import { basename, join, resolve } from 'node:path';
import { isFile, isFolder, namesIn } from './files/paths.ts';
import { readIcpcPackage } from './packages/icpc.ts';
import type { Candidate } from './reading.ts';

export async function* inFolder(
  folder: string,
  find: (path: string) => AsyncIterable<Candidate>,
): AsyncIterable<Candidate> {
  if (isFolder(join(folder, 'data')) && isFile(join(folder, 'problem.yaml'))) {
    yield { where: folder, folder, name: basename(resolve(folder)), read: readIcpcPackage };
    return;
  }
  for (const name of namesIn(folder)) {
    if (isFolder(join(folder, name)) || /\.(jsonl?|ya?ml|md|txt)(\.gz)?$/.test(name)) yield* find(join(folder, name));
  }
}
