// Most small inputs have a dull answer, such as "impossible", and take no time. So one input is kept for each kind of
// outcome, and all kinds are built on about equally often, however rare they were to begin with.
import type { Dice } from '../generate/dice.ts';
import type { Feedback, GeneratedInput } from '../generate/plan.ts';
import { cellsOf, type Part, type Spec } from '../nodes.ts';
import { read } from '../read.ts';
import { tidyInput } from '../validate.ts';

export const mostCharacters = 1000;
/** Times below this are noise. */
const leastMs = 8;

const rank = (amount: number, stepsPerDoubling: number): number => Math.floor(stepsPerDoubling * Math.log2(1 + amount));

function kindOf({ answer = '', cpuMs }: Feedback): string {
  const [first = ''] = /^\S{0,40}/.exec(answer) ?? [];
  const size = Number.isNaN(Number(first)) ? Math.min(first.length, 12) : `#${rank(Math.abs(Number(first)), 1)}`;
  const changes = answer.slice(0, 4 * mostCharacters).match(/(.)\1*/gs)?.length ?? 0;
  return `${size} ${rank(changes, 2)} ${rank(cpuMs / leastMs, 1)}`;
}

export const costOf = ({ cpuMs, referenceMs = 0 }: Feedback): number => cpuMs + referenceMs;

/** Of an input that is valid and small. */
export function smallParts(spec: Spec, text?: string): Part[] | undefined {
  const parts = text !== undefined && text.length <= mostCharacters && read(spec, text, true);
  return Array.isArray(parts) ? parts : undefined;
}

interface Entry {
  parts: Part[];
  /** How many numbers and letters it has. */
  values: number;
  outcome: Feedback;
}

/** The small inputs that are worth building on. The samples come first: they keep the promises that only a validator knows. */
export class Pool {
  private readonly kept = new Map<string, Entry>();
  private slowestEntry?: Entry;
  private idleMs?: number;

  constructor(
    private readonly spec: Spec,
    samples: string[],
    private readonly limitMs: number,
  ) {
    samples.forEach((text, place) => this.put(`sample ${place}`, tidyInput(text), { cpuMs: 0 }));
  }

  /** The input that the program has been slowest on, if its time limit is within reach of that. */
  get slowest(): Part[] | undefined {
    const entry = this.slowestEntry;
    return entry && entry.outcome.cpuMs > 2 * this.idleMs! + this.limitMs / 20 ? entry.parts : undefined;
  }

  /** An input with more in it has more ways to go wrong. A slow one comes less often, or it would take all of the time. */
  draw(dice: Dice): Part[] | undefined {
    const entries = [...this.kept.values()];
    const weights = entries.map(
      ({ values, outcome }) => Math.sqrt(values) / (leastMs / 2 + Math.max(costOf(outcome), this.idleMs ?? 0)),
    );
    let left = dice.fraction() * weights.reduce((sum, weight) => sum + weight, 0);
    return (entries.find((_, at) => (left -= weights[at]!) < 0) ?? entries.at(-1))?.parts;
  }

  /** Keeps the input in place of the last of its kind, so that a search drifts on. */
  keep(text: string, outcome: Feedback): void {
    const entry = this.put(kindOf(outcome), text, outcome);
    this.idleMs = Math.min(this.idleMs ?? Infinity, outcome.cpuMs);
    if (entry && this.isSlowest(outcome)) this.slowestEntry = entry;
  }

  /** The same inputs. One that is the first of its kind, or the slowest yet, is kept. */
  *watching(inputs: Iterable<GeneratedInput>): Iterable<GeneratedInput> {
    for (const input of inputs)
      yield {
        ...input,
        report: (outcome) => {
          input.report?.(outcome);
          if (!this.kept.has(kindOf(outcome)) || this.isSlowest(outcome)) this.keep(input.text, outcome);
        },
      };
  }

  /** By more than the noise. */
  private isSlowest({ cpuMs }: Feedback): boolean {
    return cpuMs > 1.1 * (this.slowestEntry?.outcome.cpuMs ?? 0);
  }

  private put(kind: string, text: string, outcome: Feedback): Entry | undefined {
    const parts = smallParts(this.spec, text);
    if (!parts) return undefined;
    const values = cellsOf(parts).reduce((count, cell) => count + cell.values.length, 0);
    return this.kept.set(kind, { parts, values, outcome }).get(kind);
  }
}
