import { resolve } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../errors.ts';
import { checkNesting, maxBytes } from '../files/limits.ts';
import { inside } from '../files/paths.ts';
import { testFile, textOf } from '../files/test-file.ts';
import { InputSpec } from '../input-spec.ts';
import { type Data, JuryProgram, Source, type Test, TokenRules, Verdict } from '../problem.ts';
import { at, type Draft, parseFields, type Reading } from '../reading.ts';
import { readSource } from '../source.ts';
import { type Fields, Text } from './fields.ts';

const Content = z.union([Text, z.object({ path: z.string() })], 'expected text in quotes, or {"path": …}');
const Case = z.object({ name: Text.optional(), input: Content, output: Content });
const Jury = z.union(
  [z.string(), JuryProgram, JuryProgram.pick({ protocol: true, args: true }).extend({ path: z.string() })],
  'expected a path, or {"language": …, "text": …}',
);

const Canonical = z.object({
  id: Text.optional(),
  title: Text.optional(),
  statement: z.string(),
  timeLimitMs: z.number().positive().optional(),
  memoryLimitMb: z.number().positive().optional(),
  samples: z.array(Case).optional(),
  tests: z.array(Case).optional(),
  tokenRules: z.strictObject(TokenRules.shape).optional(),
  checker: Jury.optional(),
  needsChecker: z.boolean().optional(),
  interactor: Jury.optional(),
  interactive: z.boolean().optional(),
  inputSpec: InputSpec.optional(),
  validator: Jury.optional(),
  tags: z.array(z.string()).optional(),
  rating: z.number().optional(),
  difficulty: z.string().optional(),
  editorial: z.string().optional(),
  submissions: z
    .array(
      z.object({
        name: z.string().optional(),
        source: z.union([z.string(), Source], 'expected a path, or {"language": …, "text": …}'),
        verdict: Verdict,
        timeMs: z.number().nonnegative().optional(),
      }),
    )
    .optional(),
});

/** Ignoring one of these would change a verdict. */
const misspellings: [RegExp, string][] = [
  [/^time[ _-]?limit/i, 'timeLimitMs'],
  [/^(memory|mem|space)[ _-]?limit/i, 'memoryLimitMb'],
  [/^(samples?|examples?|public[ _-]?tests)$/i, 'samples'],
  [/^(tests?|test[ _-]?cases|hidden[ _-]?tests)$/i, 'tests'],
  [/^checkers?$/i, 'checker'],
  [/^input[ _-]?spec$/i, 'inputSpec'],
  [/^token[ _-]?rules$/i, 'tokenRules'],
];

function knownFields(record: Fields, { note }: Reading): Fields {
  const known: Fields = {};
  for (const key in record) {
    if (record[key] === null) continue;
    if (Object.hasOwn(Canonical.shape, key)) {
      known[key] = record[key];
      continue;
    }
    const meant = misspellings.find(([pattern]) => pattern.test(key))?.[1];
    if (meant !== undefined && !(meant in record)) throw new UsageError(`field ${key}: unknown; write ${meant}`);
    note(`the unknown field ${key} is ignored`);
  }
  return known;
}

const hasFile = ({ input, output }: Test): boolean => typeof input !== 'string' || typeof output !== 'string';

async function loadFiles(cases: Test[], field: string, folder: string): Promise<void> {
  const load = async (data: Data, where: string): Promise<Data> =>
    typeof data === 'string' ? data : testFile(at(where, () => inside(folder, data.path)));
  for (const [index, test] of cases.entries()) {
    test.input = await load(test.input, `field ${field}[${index}].input`);
    test.output = await load(test.output, `field ${field}[${index}].output`);
  }
}

function program(value: z.infer<typeof Jury>, field: string, folder: string): JuryProgram {
  if (typeof value !== 'string' && 'text' in value) return value;
  const { path, ...rest } = typeof value === 'string' ? { path: value } : value;
  return { ...at(`field ${field}`, () => readSource(resolve(folder, path.replaceAll('\\', '/')))), ...rest };
}

export async function readCanonical(record: Fields, reading: Reading): Promise<Draft> {
  const { folder, note } = reading;
  checkNesting(record.inputSpec, 'field inputSpec');
  const fields = parseFields(Canonical, knownFields(record, reading));
  if (fields.timeLimitMs && fields.timeLimitMs <= 20) note('timeLimitMs is in milliseconds, and this one is tiny');
  const { samples = [], tests = [], checker, interactor, validator, submissions } = fields;
  if (samples.some(hasFile)) await loadFiles(samples, 'samples', folder);
  if (tests.some(hasFile)) await loadFiles(tests, 'tests', folder);
  return Object.assign(fields, {
    format: 'canonical',
    samples: samples.map(({ input, output }) => ({
      input: textOf(input, maxBytes.statement),
      output: textOf(output, maxBytes.statement),
    })),
    checker: checker ? program(checker, 'checker', folder) : undefined,
    interactor: interactor ? program(interactor, 'interactor', folder) : undefined,
    validator: validator ? program(validator, 'validator', folder) : undefined,
    submissions: submissions?.map((submission, index) => ({
      ...submission,
      source: program(submission.source, `submissions[${index}].source`, folder),
    })),
  });
}
