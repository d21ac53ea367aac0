import type { Language, Limits, Verdict } from '../problems/problem.ts';
import { table } from './output.ts';

export interface JudgedProgram {
  path: string;
  /** What it was compiled as. */
  language?: Language;
  /** That of the first test that fails. */
  verdict: Verdict;
  tests: { name: string; verdict: Verdict; cpuMs: number; memoryKb: number; message: string }[];
  /** The compiler's errors. */
  log?: string;
  /** The first failing test, rendered. */
  failure?: string;
  /** Whether the output that differs may be right all the same. */
  inconclusive?: boolean;
}

const listedFailures = 10;

const inconclusiveText =
  'This mismatch is inconclusive: the problem allows several answers, and there is no checker to tell (--checker).';

function summaryRow({ path, language, verdict, tests }: JudgedProgram, total: number, limits: Limits): string[] {
  if (tests.length === 0) return [verdict, path];
  const passed = tests.filter((test) => test.verdict === 'AC').length;
  const slowest = tests.reduce((most, { cpuMs }) => Math.max(most, cpuMs), 0);
  const largest = tests.reduce((most, { memoryKb }) => Math.max(most, memoryKb), 0);
  return [
    verdict,
    language === 'cpp20' ? `${path} (C++20)` : path,
    `${passed} of ${total} passed${tests.length < total ? `, ${total - tests.length} not run` : ''}`,
    `${slowest} of ${limits.timeMs} ms`,
    `${(largest / 1024).toFixed(1)} of ${limits.memoryMb} MB`,
  ];
}

function details({ path, tests, log, failure, inconclusive }: JudgedProgram): string[] {
  if (log !== undefined) return [`${path} does not compile:\n${log}`];
  const [first, ...others] = tests.filter(({ verdict }) => verdict !== 'AC');
  if (!first) return [];
  const rows = others
    .slice(0, listedFailures)
    .map(({ verdict, name, message }) => [`  ${verdict}`, name, message.split('\n', 1).join('')]);
  const unlisted = others.length - rows.length;
  const lines = [
    `${path}: ${first.verdict} on ${first.name}: ${first.message}`,
    failure,
    others.length > 0 && `also failing:\n${table(rows)}`,
    unlisted > 0 && `  and ${unlisted} more`,
    inconclusive && inconclusiveText,
  ];
  return [lines.filter(Boolean).join('\n')];
}

/** Each program's first failure, then a line per program. */
export function verdictsText(programs: JudgedProgram[], total: number, limits: Limits): string {
  return [...programs.flatMap(details), table(programs.map((program) => summaryRow(program, total, limits)))].join(
    '\n\n',
  );
}
