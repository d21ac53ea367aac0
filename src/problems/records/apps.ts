import { join } from 'node:path';
import * as z from 'zod';
import { parseJson, readJson } from '../files/json.ts';
import { checkStatement } from '../files/limits.ts';
import { inside, isFile } from '../files/paths.ts';
import { readText } from '../files/text.ts';
import type { Problem } from '../problem.ts';
import { at, type Draft, parseFields, type Reading } from '../reading.ts';
import { samplesOf } from '../statement/samples.ts';
import { statedLimits } from '../statement/stated-limits.ts';
import { asStdinProblem, parseExactly, statedCalls } from './calls.ts';
import { type Fields, optional, paired, type RecordFormat, Text } from './fields.ts';

const Apps = z.object({
  problem_id: optional(Text),
  id: optional(Text),
  question: z.string(),
  input_output: optional(z.string()),
  solutions: optional(z.string()),
  starter_code: optional(z.string()),
  difficulty: optional(z.string()),
  url: optional(z.string()),
});
type Apps = z.infer<typeof Apps>;

const Lines = z.union([Text, z.array(Text).transform((lines) => lines.join('\n'))], 'expected text or a list of lines');
const StdinTests = z.object({ inputs: z.array(Lines).default([]), outputs: z.array(Lines).default([]) });
const CallTests = z.object({
  fn_name: z.string(),
  inputs: z.array(z.array(z.unknown())),
  outputs: z.array(z.unknown()),
});

function callBased(fields: Apps, json: string): Partial<Problem> {
  const { fn_name, inputs, outputs } = parseFields(
    CallTests,
    at('field input_output', () => parseExactly(json)),
    'input_output',
  );
  // The problems from Codewars wrap each result in a list of one.
  const isWrapped =
    !fields.url?.includes('leetcode') && outputs.every((output) => Array.isArray(output) && output.length === 1);
  const results = isWrapped ? outputs.flat() : outputs;
  return asStdinProblem({
    statement: fields.question,
    functionName: fn_name,
    starterCode: fields.starter_code,
    samples: statedCalls(fields.question).calls.filter(({ args }) => args.length === (inputs[0] ?? args).length),
    tests: paired<unknown>(inputs, results, 'input_output').map(({ input, output }) => ({
      args: input as unknown[],
      result: output,
    })),
  });
}

function stdinBased(fields: Apps, tests: unknown, { note, options }: Reading): Partial<Problem> {
  const { inputs, outputs } = parseFields(StdinTests, tests, 'input_output');
  const solutions = at('field solutions', () => parseJson(fields.solutions || '[]'));
  return {
    ...statedLimits(fields.question, options, 'lenient'),
    samples: samplesOf(fields.question, note),
    tests: paired(inputs, outputs, 'input_output'),
    submissions: parseFields(z.array(z.string()), solutions, 'solutions').map((text) => ({
      source: { language: 'python3', text },
      verdict: 'AC',
    })),
  };
}

function readApps(record: Fields, reading: Reading): Draft {
  const fields = parseFields(Apps, record);
  checkStatement(fields.question);
  const json = fields.input_output || '{}';
  const tests = at('field input_output', () => parseJson(json));
  const isCallBased = Boolean((tests as Fields | null)?.fn_name);
  return {
    format: isCallBased ? 'APPS (call-based)' : 'APPS',
    id: fields.problem_id ?? fields.id,
    statement: fields.question,
    difficulty: fields.difficulty && `apps:${fields.difficulty}`,
    ...(isCallBased ? callBased(fields, json) : stdinBased(fields, tests, reading)),
  };
}

export const apps: RecordFormat = {
  matches: (record) => 'question' in record && 'input_output' in record,
  read: readApps,
};

/** The set's original form: a folder for each problem. */
export function readAppsFolder(reading: Reading): Draft {
  const { folder } = reading;
  const has = (name: string): boolean => isFile(join(folder, name));
  const text = (name: string): string | undefined => (has(name) ? readText(inside(folder, name)) : undefined);
  const record = {
    ...(has('metadata.json') && (readJson(inside(folder, 'metadata.json')) as object)),
    question: text('question.txt'),
    input_output: text('input_output.json'),
    solutions: text('solutions.json'),
    starter_code: text('starter_code.py'),
  };
  return readApps(record, reading);
}
