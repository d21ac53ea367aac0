import type { Int } from '../integers.ts';
import type { Choice, Field } from '../nodes.ts';
import type { Echo } from './echoes.ts';
import type { Shape } from './graphs.ts';
import type { Design, Pattern } from './patterns.ts';

export interface GeneratedInput {
  text: string;
  label: string;
  size: 'tiny' | 'small' | 'medium' | 'max';
  /** On a scout, which is a scaled-down maximal input: makes the same kind some times larger, and at last at full size. */
  enlarge?: () => GeneratedInput | undefined;
  /** Tells a search what came of this input, if it was valid and broke nothing. */
  report?: (outcome: Feedback) => void;
}

export interface Feedback {
  /** The reference's, if it gave one. */
  answer?: string;
  /** The time that the program under attack took. */
  cpuMs: number;
  referenceMs?: number;
}

/** The least and the greatest amount wanted. The spec's own bounds come first. */
export type Wish = [number, number];

export const most: Wish = [Infinity, Infinity];

/** What kind of input to make. */
export interface Plan {
  label: string;
  size: GeneratedInput['size'];
  cases: Wish;
  /** A function gives each test case its own. */
  lengths: Wish | ((testCase: number) => Wish);
  /** For the elements of lists and the values of repeated lines. */
  pattern: Pattern;
  /** How far from zero those values may lie. */
  reach: number;
  /** The same two for single values, such as k. */
  scalarPattern: Pattern;
  scalarReach: number;
  /** These two give each field its own, in place of the four above. A pattern also runs through the options of a choice. */
  patternOf?: (subject: Field | Choice) => Pattern | Design | undefined;
  reachOf?: (field: Field) => number;
  /** The most numbers and letters, where they are not to follow from its size. */
  room?: number;
  echo?: Echo;
  report?: GeneratedInput['report'];
  shape?: Shape;
  /** Under a limit such as n*m ≤ 10^6: the first takes all that it can, the last does, or they are equal. */
  share?: 'first' | 'last' | 'equal';
  /** As few or as many edges as the graph allows. */
  density?: 'sparse' | 'dense';
  /** The dice count through all cases: so make no needless draw, and no second try. */
  enumerating?: boolean;
  /** The length of a list, or a value that is one, where `lengths` is not exact enough. */
  lengthOf?: (field: Field) => number | undefined;
  /** The values of a list, or of one field over the rounds of a repeat. */
  valuesOf?: (field: Field, count: number, low: Int, high: Int) => Int[] | undefined;
  /** A single value; it is moved into its bounds. */
  scalarOf?: (field: Field) => Int | undefined;
}

/** One case of random values over their whole ranges, unless `rest` says otherwise. */
export function plan(label: string, size: Plan['size'], lengths: Plan['lengths'], rest: Partial<Plan> = {}): Plan {
  return {
    label,
    size,
    lengths,
    cases: [1, 1],
    pattern: 'random',
    reach: Infinity,
    scalarPattern: 'random',
    scalarReach: Infinity,
    ...rest,
  };
}
