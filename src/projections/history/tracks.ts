import type { Role } from '../../events/schemas/common.ts';
import type { Branch } from '../networks/graph.ts';

// A track is the past of one weight, or of one M node's weights: a row for each event that moved it.
// A row is 32-bit words: the event's position, its run's number, the reward, and then the values.

export const trackKeys = {
  /** w_qm, and then each w_ms. */
  node: ({ id, kind }: Pick<Branch, 'id' | 'kind'>): string => `node ${id} ${kind}`,
  standing: (skill: string): string => `standing ${skill}`,
  /** 1 while the skill is in the library. */
  presence: (skill: string): string => `presence ${skill}`,
  /** Without a feature, the bias. */
  item: (role: Role, item: string, feature = ''): string => `item ${role} ${item} ${feature}`,
};

const headWords = 3;

/** What moved a weight. Run numbers count from 1, and a move without a reward has NaN. */
export interface Cause {
  position: number;
  run: number;
  reward: number;
}

export interface Tracks {
  numbers: Map<string, number>;
  /** By track number, the rows that are in no sealed part yet. */
  open: (number[] | undefined)[];
  openWords: number;
}

const asFloat = new Float32Array(1);
const asWord = new Int32Array(asFloat.buffer);

function wordOf(value: number): number {
  asFloat[0] = value;
  return asWord[0]!;
}

export function addRow(tracks: Tracks, key: string, cause: Cause, value: number, more: readonly number[] = []): void {
  let number = tracks.numbers.get(key);
  if (number === undefined) tracks.numbers.set(key, (number = tracks.numbers.size));
  const words = (tracks.open[number] ??= []);
  words.push(cause.position, cause.run, wordOf(cause.reward), wordOf(value));
  for (const next of more) words.push(wordOf(next));
  tracks.openWords += headWords + 1 + more.length;
}

/** A track to read, oldest row first. */
export class Track {
  readonly length: number;
  private readonly floats: Float32Array;
  private readonly width: number;

  constructor(
    private readonly words: Int32Array,
    values: number,
  ) {
    this.floats = new Float32Array(words.buffer, words.byteOffset, words.length);
    this.width = headWords + values;
    this.length = words.length / this.width;
  }

  position(row: number): number {
    return this.words[row * this.width]!;
  }

  run(row: number): number {
    return this.words[row * this.width + 1]!;
  }

  reward(row: number): number {
    return this.floats[row * this.width + 2]!;
  }

  /** Before its first row a weight is 0. */
  value(row: number, column = 0): number {
    return row < 0 ? 0 : this.floats[row * this.width + headWords + column]!;
  }

  /** The last row at or before an event, or −1. */
  rowAt(position: number): number {
    let row = this.length - 1;
    while (row >= 0 && this.position(row) > position) row--;
    return row;
  }

  valueAt(position: number, column = 0): number {
    return this.value(this.rowAt(position), column);
  }
}
