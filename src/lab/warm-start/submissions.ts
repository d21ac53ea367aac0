import { excerpt } from '../../excerpt.ts';
import type { Submission } from '../../problems/problem.ts';
import { jaccard } from '../../similarity/nearest.ts';

/** Published sets hold thousands of submissions per problem. */
const mostCompared = 25;

/** Programs that share fewer of their lines differ in approach or author, and show no one point of parting. */
const leastSharedLines = 0.6;

function linesOf({ source }: Submission): string[] {
  return [...new Set(source.text.split('\n').map((line) => line.trim()))].filter((line) => /\w/.test(line));
}

/** The names of a C++ or Python program's functions and types, which stand for its blocks. */
export function blocksOf({ source }: Submission): string[] {
  const definition = /^(?:(?:struct|class|def) (\w+)|\w[\w:<>,&* ]{0,80}[ &*](\w+) ?\([^;\n]*$)/gm;
  const names = [...source.text.matchAll(definition)].map(([, type, name]) => type ?? name!);
  return [...new Set(names)].filter((name) => name !== 'main');
}

/** Where the closest pair of a failed and an accepted submission part. */
export function contrastOf(submissions: Submission[]): string | undefined {
  const some = (wanted: (submission: Submission) => boolean): { verdict: string; lines: string[] }[] =>
    submissions
      .filter(wanted)
      .slice(0, mostCompared)
      .map((submission) => ({ verdict: submission.verdict, lines: linesOf(submission) }));
  const failed = some(({ verdict }) => verdict !== 'AC' && verdict !== 'CE');
  const [closest] = some(({ verdict }) => verdict === 'AC')
    .flatMap((right) => {
      const lines = new Set(right.lines);
      return failed.map((wrong) => ({ right, wrong, shared: jaccard(lines, wrong.lines) }));
    })
    .filter(({ shared }) => shared >= leastSharedLines && shared < 1)
    .sort((one, other) => other.shared - one.shared);
  if (!closest) return undefined;
  const only = (lines: string[], others: string[]): string => {
    const shared = new Set(others);
    const own = lines.filter((line) => !shared.has(line));
    return own.length === 0 ? 'nothing' : `\`${excerpt(own.join(' '), 250)}\``;
  };
  const { right, wrong } = closest;
  return `(${wrong.verdict}) It had ${only(wrong.lines, right.lines)} where an accepted one had ${only(right.lines, wrong.lines)}.`;
}
