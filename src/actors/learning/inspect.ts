import { type BlobRef } from '../../events/blobs.ts';
import { Follower } from '../../events/follower.ts';
import type { Home } from '../../events/home.ts';
import { indexStatements, type ReadBlob } from '../../projections/networks/neighbours.ts';
import { learn, type Networks, networksProjection } from '../../projections/networks/networks.ts';
import { libraryChanges, readLibrary, skillFoldersOf } from './library.ts';
import { namedNetworks } from './named-networks.ts';

/** Networks to look at, without a word to the log. */
export interface Inspection {
  networks: Networks;
  blob: ReadBlob;
  /** Takes in the library's unlogged changes, as the next run would. */
  updateLibrary(): void;
}

/** The home's own networks, or a named set. */
export async function inspect(home: Home, name?: string): Promise<Inspection> {
  const unstored = new Map<BlobRef, string>();
  const blob: ReadBlob = (ref) => unstored.get(ref) ?? home.blobs.read(ref);
  let follower = new Follower(home, networksProjection);
  if (name !== undefined) follower = new Follower(home, namedNetworks(follower.catchUp(), name).projection);
  const networks = follower.catchUp();
  indexStatements(networks.graph, blob);
  await follower.save();

  function updateLibrary(): void {
    // A named set keeps the library that it had.
    if (name !== undefined) return;
    const library = readLibrary(skillFoldersOf(home), networks);
    for (const [ref, card] of library.newCards) unstored.set(ref, card);
    let { seq } = follower.cursor;
    for (const entry of libraryChanges(library, networks)) learn(networks, { ...entry, seq: ++seq, time: '' });
  }
  return { networks, blob, updateLibrary };
}
