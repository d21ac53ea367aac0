import { Badge, type BadgeProps } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Role } from '../../../events/schemas/common.ts';
import { exported } from '../data.ts';
import { signed } from '../format.ts';
import { pathOf } from '../location.ts';

export const roleColours = { planner: 'violet', solver: 'blue', oracle: 'teal', hacker: 'orange' } as const;
export const roles = Object.keys(roleColours) as Role[];

const wordsByColour = {
  green: ['verified', 'finished', 'AC', 'trusted', 'picked'],
  red: ['failed', 'refused', 'refuted', 'retired', 'WA', 'RE', 'CE'],
  amber: ['unverified', 'stopped', 'TLE', 'MLE', 'OLE', 'retracted', 'disputed', 'truncated', 'simulated'],
  blue: ['unfinished', 'drawn', 'not picked', 'explored'],
};
const colours = new Map<string, BadgeProps['color']>([
  ...Object.entries(roleColours),
  ...Object.entries(wordsByColour).flatMap(([colour, words]) =>
    words.map((word) => [word, colour as BadgeProps['color']] as const),
  ),
]);

export const isMarked = (word: string): boolean => colours.has(word);

/** A status, a verdict or a role, in its colour. */
export function Mark({ word }: { word: string }): ReactNode {
  return <Badge color={colours.get(word) ?? 'gray'}>{word}</Badge>;
}

export function Tags({ tags }: { tags: string[] }): ReactNode {
  return (
    <span className="tags">
      {[...new Set(tags)].map((tag) => (
        <Badge key={tag} color="gray">
          {tag}
        </Badge>
      ))}
    </span>
  );
}

export function Signed({ value }: { value: number }): ReactNode {
  const text = signed(value);
  return <span className={{ '+': 'gain', '-': 'loss' }[text.charAt(0)] ?? 'quiet'}>{text}</span>;
}

/** `why` is the one view that a simulated run has too. */
export function RunLink({ run, view = 'runs' }: { run: string; view?: 'runs' | 'why' }): ReactNode {
  const name = <code className="unbroken">{run}</code>;
  return exported ? name : <Link href={pathOf(view, run)}>{name}</Link>;
}
