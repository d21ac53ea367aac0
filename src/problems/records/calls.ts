import { parse } from 'lossless-json';
import { messageOf, UsageError } from '../../errors.ts';
import { checkNesting, tooDeep } from '../files/limits.ts';
import type { Problem, Sample } from '../problem.ts';
import { described, innermost, laidOut, shapeOf } from './call-shapes.ts';

/** One test of a function. Numbers keep their digits. */
export interface Call {
  args: unknown[];
  result: unknown;
}

export function parseExactly(json: string): unknown {
  try {
    const value = parse(json);
    checkNesting(value, 'a value');
    return value;
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep('a value');
    throw error instanceof UsageError ? error : new UsageError(`not valid JSON: ${messageOf(error)}`);
  }
}

const argumentName = /"(?:[^"\\]|\\.)*"?|(?:^|(?<=,)) ?(\w+) = ?/g;

/** The examples of a LeetCode statement: `Input: a = [1], k = 2` above `Output: 3`. */
export function statedCalls(statement: string): { calls: Call[]; names: string[] } {
  const calls: Call[] = [];
  let names: string[] = [];
  for (const [, input, output] of statement
    .replaceAll('\u00a0', ' ')
    .matchAll(/^ ?Input: ?(.{1,2000})\n{1,2} ?Output: ?(.{1,2000})$/gm)) {
    const values = input!.replace(argumentName, (text, name?: string) => (name === undefined ? text : ''));
    try {
      calls.push({ args: parseExactly(`[${values}]`) as unknown[], result: parseExactly(output!) });
      names = [...input!.matchAll(argumentName)].flatMap((match) => match[1] ?? []);
    } catch {
      // An example in words is still in the statement, where the model reads it.
    }
  }
  return { calls, names };
}

export interface CallProblem {
  statement: string;
  functionName: string;
  starterCode?: string;
  samples: Call[];
  tests: Call[];
}

function parameterNames({ starterCode = '', functionName, statement }: CallProblem): string[] {
  let list = starterCode.split(`def ${functionName}(`)[1]?.split(')')[0]?.slice(0, 1000);
  if (list === undefined) return statedCalls(statement).names;
  while (/\[[^[\]]*\]/.test(list)) list = list.replace(/\[[^[\]]*\]/g, '');
  return list
    .split(',')
    .flatMap((parameter) => /\w+/.exec(parameter)?.[0] ?? [])
    .filter((name) => name !== 'self');
}

/** A problem that asks for a function, as one that reads the arguments from stdin and prints the result. */
export function asStdinProblem(problem: CallProblem): Pick<Problem, 'statement' | 'samples' | 'tests' | 'tokenRules'> {
  const all = [...problem.samples, ...problem.tests];
  // Where calls differ in their number of arguments, the list of them is the one argument.
  const isFixed = all.every(({ args }) => args.length === all[0]!.args.length);
  const argsOf = ({ args }: Call): unknown[] => (isFixed ? args : [args]);
  const shapes = all
    .slice(0, 1)
    .flatMap(argsOf)
    .map((_, index) => shapeOf(all.map((call) => argsOf(call)[index])));
  const result = shapeOf(all.map((call) => call.result));
  const names = isFixed ? parameterNames(problem) : ['the list of arguments'];
  const test = (call: Call): Sample => ({
    input: argsOf(call)
      .map((value, index) => laidOut(value, shapes[index]!))
      .join(''),
    output: laidOut(call.result, result),
  });
  const protocol = [
    '## Input',
    `Write a whole program in place of the function \`${problem.functionName}\`. It reads the arguments from standard input, in this order:`,
    shapes
      .map(
        (shape, index) =>
          `- ${names.length === shapes.length ? names[index] : `argument ${index + 1}`}: ${described(shape)}.`,
      )
      .join('\n'),
    '## Output',
    `Print the result as ${described(result)}.`,
  ];
  return {
    statement: [problem.statement.trimEnd(), ...protocol].join('\n\n'),
    samples: problem.samples.map(test),
    tests: problem.tests.map(test),
    // A result is a value: its case and its spaces count. LeetCode's own tolerance is 1e-5.
    tokenRules: {
      ignoreCase: 'none',
      ...(innermost(result) === 'real' && { absoluteTolerance: 1e-5, relativeTolerance: 1e-5 }),
      ...(innermost(result) === 'line' && { exactSpaces: true }),
    },
  };
}
