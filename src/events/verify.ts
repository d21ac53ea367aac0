import { messageOf } from '../errors.ts';
import type { BlobRef } from './blobs.ts';
import type { Home } from './home.ts';
import { LogDamage, start } from './log.ts';
import { blobsOf } from './named-blobs.ts';

export interface Verification {
  ok: boolean;
  events: number;
  blobs: number;
  /** The size of an unfinished last line, which the next append sets aside. */
  tornBytes: number;
  damage: string[];
}

/** Checks the chain, every event's shape, and every blob that an event names. */
export function verify(home: Home): Verification {
  const seen = new Set<BlobRef>();
  const damage: string[] = [];
  let events = 0;
  let tornBytes = 0;
  try {
    const size = home.log.size();
    const end = home.log.read(start, (event) => {
      events++;
      for (const ref of blobsOf(event)) {
        if (seen.has(ref)) continue;
        seen.add(ref);
        try {
          home.blobs.read(ref);
        } catch (error) {
          damage.push(`Line ${event.seq} (${event.type}): ${messageOf(error)}`);
        }
      }
    });
    tornBytes = Math.max(0, size - end.offset);
  } catch (error) {
    if (!(error instanceof LogDamage)) throw error;
    damage.push(error.message);
  }
  return { ok: damage.length === 0, events, blobs: seen.size, tornBytes, damage };
}
