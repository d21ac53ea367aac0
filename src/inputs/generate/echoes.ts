// Random names and keys hardly ever meet, so a program that looks them up finds nothing, or stops at the first line.
import { clamp, type Int } from '../integers.ts';
import {
  type Cell,
  emptyScope,
  type Field,
  hasFixedBounds,
  isRepeated,
  Misfit,
  type Scope,
  type Spec,
} from '../nodes.ts';
import type { Dice } from './dice.ts';

/** Some fields repeat what others have said. */
export interface Echo {
  sources: Set<Field>;
  followers: Set<Field>;
  /** The share of the followers that keep a value of their own, once this share of their repeat has passed. */
  misses: number;
  missesFrom: number;
  prefers: 'any' | 'first' | 'last';
}

const isWord = ({ domain, columns }: Field): boolean => domain.kind === 'letter' && !columns;

/** A bound that names a size marks a position, and positions meet anyway. */
function kindOf(field: Field): string | undefined {
  const { kind, low, high, symbols } = field.domain;
  if (isWord(field)) return `${symbols!.join('')} ${field.length?.high.text}`;
  if (!hasFixedBounds(field) || low === high) return undefined;
  return `${kind} ${low.evaluate(emptyScope())} ${high.evaluate(emptyScope())}`;
}

/** Every way to take the fields of one name as sources, and the other fields of their kind as followers. */
export function kinships(spec: Spec): Pick<Echo, 'sources' | 'followers'>[] {
  const free = spec.fields.filter(
    (field) => !field.role && !field.set && field.domain.kind !== 'word' && field.inEdge !== 'end',
  );
  const kinds = new Map(free.map((field) => [field, kindOf(field)]));
  return free.flatMap((first) => {
    const kin = free.filter((field) => kinds.get(field) === kinds.get(first));
    if (kinds.get(first) === undefined || first !== kin.find(({ name }) => name === first.name)) return [];
    const sources = new Set(kin.filter(({ name }) => name === first.name));
    const comesLater = (field: Field): boolean =>
      field.slot > first.slot || (isRepeated(field, spec) && field.repeat === first.repeat);
    const followers = new Set(kin.filter((field) => !sources.has(field) && !field.rules && comesLater(field)));
    return followers.size > 0 ? [{ sources, followers }] : [];
  });
}

/** What the sources have said so far in one test case. */
export class Echoes {
  private said: Int[][] = [];

  constructor(
    private readonly echo: Echo,
    private readonly dice: Dice,
  ) {}

  clear(): void {
    this.said = [];
  }

  /** Takes note of a finished line. */
  hear(cells: Cell[]): void {
    for (const { field, values } of cells.filter((cell) => this.echo.sources.has(cell.field))) {
      if (isWord(field)) this.said.push(values);
      else for (const value of values) this.said.push([value]);
    }
  }

  /** Rewrites the cell of a follower. */
  apply(
    cell: Cell,
    { scope, frames, failures }: { scope: Scope; frames: { index: number; count: number }[]; failures: number },
  ): void {
    const { field, values } = cell;
    if (!this.echo.followers.has(field)) return;
    const frame = frames.at(-1);
    const mayMiss = !frame || frame.index >= this.echo.missesFrom * frame.count;
    if (this.said.length === 0) {
      // Another kind of first round may do without it.
      if (frame?.index === 0 && failures < 20) throw new Misfit('there is nothing to repeat yet');
    } else if (failures > 0) return;
    else if (!isWord(field)) cell.values = values.map((value) => this.recalled(mayMiss)?.[0] ?? value);
    else {
      const word = this.recalled(mayMiss) ?? values;
      const { low, high } = field.length ?? {};
      if (!low || clamp(word.length, low.evaluate(scope), high!.evaluate(scope)) === word.length) cell.values = word;
    }
  }

  private recalled(mayMiss: boolean): Int[] | undefined {
    const { said, dice, echo } = this;
    if (mayMiss && dice.fraction() < echo.misses) return undefined;
    return echo.prefers === 'any' ? dice.oneOf(said) : said.at(echo.prefers === 'first' ? 0 : -1);
  }
}
