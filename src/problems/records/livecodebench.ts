import { inflateSync } from 'node:zlib';
import * as z from 'zod';
import { UsageError } from '../../errors.ts';
import { parseJson } from '../files/json.ts';
import { maxBytes, tooLarge } from '../files/limits.ts';
import { unpickleString } from '../files/pickle.ts';
import { at, parseFields } from '../reading.ts';
import { asStdinProblem, type Call, parseExactly } from './calls.ts';
import { optional, Pair, type RecordFormat, Text } from './fields.ts';

const LiveCodeBench = z.object({
  question_id: optional(Text),
  question_title: optional(z.string()),
  question_content: z.string(),
  platform: optional(z.string()),
  difficulty: optional(z.string()),
  starter_code: optional(z.string()),
  public_test_cases: z.string(),
  private_test_cases: optional(z.string()),
  metadata: optional(z.string()),
});

const Metadata = z.object({ func_name: optional(z.string()) });
const Tests = z.array(Pair.extend({ testtype: optional(z.string()) }));

/** Plain JSON, or base64 of zlib of a pickle of it. */
function unpacked(text: string): string {
  if (/^\s*\[/.test(text)) return text;
  try {
    return unpickleString(inflateSync(Buffer.from(text, 'base64'), { maxOutputLength: maxBytes.record }));
  } catch (error) {
    if (error instanceof UsageError) throw error;
    if (error instanceof RangeError) throw tooLarge('the unpacked text', maxBytes.record);
    throw new UsageError('neither JSON nor base64 of zlib data');
  }
}

export const liveCodeBench: RecordFormat = {
  matches: (record) => 'question_content' in record,
  read(record) {
    const fields = parseFields(LiveCodeBench, record);
    const testsIn = (field: 'public_test_cases' | 'private_test_cases'): z.infer<typeof Tests> =>
      parseFields(
        Tests,
        at(`field ${field}`, () => parseJson(unpacked(fields[field] || '[]'))),
        field,
      );
    const [samples, tests] = [testsIn('public_test_cases'), testsIn('private_test_cases')];
    const { func_name } = parseFields(
      Metadata,
      at('field metadata', () => parseJson(fields.metadata || '{}')),
      'metadata',
    );
    const common = {
      id: fields.question_id,
      title: fields.question_title,
      statement: fields.question_content,
      difficulty: fields.difficulty && `${fields.platform ?? 'leetcode'}:${fields.difficulty}`,
    };
    if (func_name === undefined && ![...samples, ...tests].some(({ testtype }) => testtype === 'functional')) {
      const pair = ({ input, output }: z.infer<typeof Pair>): z.infer<typeof Pair> => ({ input, output });
      return { ...common, format: 'LiveCodeBench', samples, tests: tests.map(pair) };
    }
    const calls = (pairs: z.infer<typeof Tests>, field: string): Call[] =>
      pairs.map(({ input, output }, index) =>
        at(`field ${field}[${index}]`, () => ({
          args: input.trim().split('\n').map(parseExactly),
          result: parseExactly(output),
        })),
      );
    return {
      ...common,
      format: 'LiveCodeBench (call-based)',
      ...asStdinProblem({
        statement: fields.question_content,
        functionName: func_name ?? 'solve',
        starterCode: fields.starter_code,
        samples: calls(samples, 'public_test_cases'),
        tests: calls(tests, 'private_test_cases'),
      }),
    };
  },
};
