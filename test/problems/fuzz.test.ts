import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UsageError } from '../../src/errors.ts';
import { unpickleString } from '../../src/problems/files/pickle.ts';
import { yamlValues } from '../../src/problems/files/yaml.ts';
import { rulesOfFlags } from '../../src/problems/packages/validator-flags.ts';
import { statedCalls } from '../../src/problems/records/calls.ts';
import { readRecord } from '../../src/problems/records/record.ts';
import { readStatementFile } from '../../src/problems/statement/statement-file.ts';
import { layouts } from './layouts.ts';
import { pair, pickled } from './support.ts';

const reading = { folder: import.meta.dirname, options: {}, note: () => {} };

/** Any input is read or refused as bad. Another error is a fault of ours. */
async function unlessRefused<T>(read: () => T | Promise<T>) {
  try {
    return await read();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

const soup = (pieces: string[]) =>
  fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), fc.constant('\n')), maxLength: 60, size: 'max' });

const lines = Object.values(layouts).flatMap((layout) => layout([pair('1 2\n', '3\n')]).split(/(?<=\n)/));
const marks = [...'`|\t*#:${}%<>(['.split(''), '```', '    ', '\\section{', '\\verb', '</pre>', '<td>', '<msup>', '0'];

test.each(['a.txt', 'a.md', 'a.html', 'a.tex'])('shuffled pieces of statements, as %s', async (name) => {
  await fc.assert(
    fc.asyncProperty(soup([...lines, ...marks]), async (text) => {
      const draft = await unlessRefused(() => readStatementFile(text, `/dev/${name}`, reading));
      for (const limit of [draft?.timeLimitMs, draft?.memoryLimitMb]) expect(limit ?? 1).toBeGreaterThan(0);
      // Nothing in a sample is invented.
      const digits = draft?.samples?.flatMap(({ input, output }) => `${input}${output}`.match(/\d/g) ?? []) ?? [];
      expect(digits.filter((digit) => !text.includes(digit))).toEqual([]);
    }),
    { numRuns: 500 },
  );
});

test('records of every format with fields of the wrong kind', async () => {
  const tests = [pair('1', '2')];
  const calls = '{"fn_name": "f", "inputs": [[1]], "outputs": [2]}';
  const valid = [
    { statement: 'a', samples: tests, checker: null, inputSpec: null, submissions: [] },
    { description: 'a', public_tests: { input: [], output: [] }, solutions: null, time_limit: null, difficulty: 7 },
    { description: 'a', public_tests: tests, time_limit: 1, _metadata: {} },
    { description: 'a', sample_io: tests, name: 'a' },
    { description: 'a', test_cases: tests, checker: null },
    { input_format: 'a', examples: tests, time_limit: 1 },
    { question: 'a', input_output: calls, solutions: '', starter_code: 'def f(a):' },
    { question_content: 'a', public_test_cases: JSON.stringify(tests), private_test_cases: '', metadata: '{}' },
    { name: 'a', timeLimit: 1, tests },
  ];
  const damaged = fc.oneof(
    ...valid.map((record) =>
      fc
        .tuple(fc.constantFrom(...Object.keys(record)), fc.oneof(fc.jsonValue(), fc.json()))
        .map(([key, value]) => ({ ...record, [key]: value })),
    ),
  );
  await fc.assert(
    fc.asyncProperty(damaged, async (record) => {
      const draft = await unlessRefused(() => readRecord(record, reading));
      expect(typeof (draft?.statement ?? '')).toBe('string');
    }),
    { numRuns: 2000 },
  );
});

test('YAML, examples of calls and validator flags', async () => {
  const pieces = ['Input: ', 'Output: ', 'a = ', 'a: ', '- ', '&a ', '*a ', '---', '1', 'float_tolerance ', '!!set '];
  await fc.assert(
    fc.asyncProperty(soup([...pieces, ...'[]{}",\\? '.split('')]), async (text) => {
      await unlessRefused(() => [...yamlValues(text)].map(({ value }) => value()));
      await unlessRefused(() => rulesOfFlags(text.split(' ')));
      expect(statedCalls(text).calls.length).toBeLessThan(text.split('Output:').length);
    }),
    { numRuns: 1000 },
  );
});

test('a pickle gives its string, and no prefix of it gives any', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme' }), fc.nat(), fc.uint8Array(), async (text, cut, noise) => {
      const bytes = pickled(text);
      expect(unpickleString(bytes)).toBe(text);
      const prefix = bytes.subarray(0, cut % bytes.length);
      expect(() => unpickleString(prefix)).toThrow('cut short');
      await unlessRefused(() => unpickleString(Buffer.concat([prefix, noise])));
    }),
  );
});
