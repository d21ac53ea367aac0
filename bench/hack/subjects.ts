import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import type { PublicProblem, Source } from '../../src/problems/problem.ts';
import { readSet } from '../../src/problems/read.ts';

/** One program to attack. */
export interface Subject {
  name: string;
  problem: PublicProblem;
  source: Source;
  reference: Source;
  isWrong: boolean;
}

/** What to replace in the right program, and with what. */
type Edit = Record<string, string>;

interface OwnProblem extends Pick<PublicProblem, 'statement' | 'samples' | 'inputSpec'> {
  right: string;
  /** The reference. Without one, the right program is. */
  brute?: Edit;
  wrong: Record<string, Edit>;
}

function edited(right: string, edit: Edit = {}): Source {
  const body = Object.entries(edit).reduce((text, [before, after]) => {
    if (!text.includes(before)) throw new Error(`The right program has no "${before}".`);
    return text.replace(before, () => after);
  }, right);
  return { language: 'cpp17', text: `#include <bits/stdc++.h>\nusing namespace std;\n${body}` };
}

export function ownSubjects(): Subject[] {
  const folder = join(import.meta.dirname, 'problems');
  return readdirSync(folder).flatMap((file) => {
    const { right, brute, wrong, ...rest } = parse(readFileSync(join(folder, file), 'utf8')) as OwnProblem;
    const problem = { id: basename(file, '.yaml'), timeLimitMs: 1000, memoryLimitMb: 256, ...rest };
    return Object.entries({ right: {}, ...wrong }).map(([name, edit]) => ({
      name: `${problem.id}: ${name}`,
      problem,
      source: edited(right, edit),
      reference: edited(right, brute),
      isWrong: name !== 'right',
    }));
  });
}

/** The submissions of a set of problems with input specs. Each problem's first accepted one is its reference. */
export async function subjectsIn(path: string): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for await (const { submissions = [], tests: _, ...problem } of readSet(path, {})) {
    const reference = submissions.find(({ verdict }) => verdict === 'AC');
    if (!reference || !problem.inputSpec) throw new Error(`${problem.id} needs an accepted submission and a spec.`);
    for (const { name, source, verdict } of submissions.filter((submission) => submission !== reference))
      subjects.push({
        name: `${problem.id}: ${name}`,
        problem,
        source,
        reference: reference.source,
        isWrong: verdict !== 'AC',
      });
  }
  return subjects;
}
