import { counted } from '../counted.ts';
import { concernsOf } from './concerns.ts';
import { type JuryProgram, limitsOf, type Problem } from './problem.ts';

export function limitsText(problem: Problem): string {
  const { timeMs, memoryMb } = limitsOf(problem);
  const mark = (given: number | undefined): string => (given === undefined ? ' (default)' : '');
  return `${timeMs / 1000} s${mark(problem.timeLimitMs)}, ${memoryMb} MB${mark(problem.memoryLimitMb)}`;
}

function comparisonText({ checker, interactor, tokenRules = {} }: Problem): string {
  const program = ({ language, protocol }: JuryProgram): string =>
    `in ${language}${protocol ? `, ${protocol} protocol` : ''}`;
  if (interactor) return `an interactor ${program(interactor)}`;
  if (checker) return `a checker ${program(checker)}`;
  return ['tokens', ...Object.entries(tokenRules).map(([rule, value]) => `${rule} ${value}`)].join(', ');
}

function firstLine(text: string): string {
  const [first = '', second] = text.slice(0, 200).trimEnd().split('\n');
  return `${first.slice(0, 30)}${second !== undefined || first.length > 30 ? ' …' : ''}`;
}

/** How a problem was read, as rows of a label and a value. */
export function summaryOf(problem: Problem): [string, string][] {
  const { samples, tests, submissions } = problem;
  const names = tests.slice(0, 4).flatMap(({ name }) => name ?? []);
  const someNames = names.length > 0 ? `: ${names.join(', ')}${tests.length > 4 ? ', …' : ''}` : '';
  const rows: [string, string | undefined][] = [
    ['id', problem.id],
    ['title', problem.title],
    ['statement', counted(problem.statement.length, 'character')],
    ['limits', limitsText(problem)],
    ['samples', `${samples.length}, which the model may see`],
    ...samples
      .slice(0, 5)
      .map(({ input, output }): [string, string] => ['', `${firstLine(input)}  →  ${firstLine(output)}`]),
    ['hidden tests', `${tests.length}, which it never sees${someNames}`],
    ['compared by', comparisonText(problem)],
    ['input spec', problem.inputSpec && 'given'],
    ['tags', problem.tags.join(', ')],
    ['rating', problem.rating?.toString()],
    ['difficulty', problem.difficulty],
    ['editorial', problem.editorial && counted(problem.editorial.length, 'character')],
    [
      'submissions',
      submissions && `${submissions.length}, ${submissions.filter(({ verdict }) => verdict === 'AC').length} accepted`,
    ],
    ...concernsOf(problem).map(({ text }): [string, string] => ['mind', text]),
  ];
  return rows.filter((row): row is [string, string] => Boolean(row[1]));
}
