import type { NodeRecord } from '../../projections/history/history.ts';
import { type Track, trackKeys } from '../../projections/history/tracks.ts';
import type { Archive } from '../history/archive.ts';

/** The weights that a choice was made with: those of an archive, after the event `position`. */
export interface Past {
  archive: Archive;
  position: number;
}

export function nodeTrack(archive: Archive, node: NodeRecord): Track {
  return archive.track(trackKeys.node(node), 1 + node.skills.length);
}

/** The M nodes that a Q node had at the time. */
export function nodesAt({ archive, position }: Past, source: number): NodeRecord[] {
  return (archive.history.nodes.get(source) ?? []).filter(
    (node) => (node.until ?? Infinity) > position && nodeTrack(archive, node).rowAt(position) >= 0,
  );
}
