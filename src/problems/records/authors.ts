import * as z from 'zod';
import { parseFields } from '../reading.ts';
import { bareMemory, bareTime } from './bare-limits.ts';
import { codeContestsDifficulty, splitName } from './codecontests.ts';
import { Known, optional, Pair, type RecordFormat, Text } from './fields.ts';

const Authors = z.object({
  description: z.string(),
  time_limit: Known,
  space_limit: Known,
  public_tests: z.array(Pair),
  private_tests: optional(z.array(Pair)),
  types: optional(z.array(z.string())),
  _metadata: optional(
    z.object({
      name: optional(z.string()),
      question_id: optional(Text),
      platform: optional(Text),
      difficulty: optional(z.union([z.int(), z.string()])),
      private_tests_ref: optional(z.string()),
    }),
  ),
});

/** The input of the paper authors' implementation. */
export const authors: RecordFormat = {
  matches: (record) => 'description' in record && Array.isArray(record.public_tests),
  read(record, reading) {
    const fields = parseFields(Authors, record);
    const { name, question_id, platform, difficulty, private_tests_ref } = fields._metadata ?? {};
    if (private_tests_ref)
      reading.note('the hidden tests that private_tests_ref names are not read; use the original set');
    const { id, title } = splitName(name);
    return {
      format: "the authors' JSON",
      id: question_id ?? id,
      title,
      statement: fields.description,
      timeLimitMs: bareTime(fields.time_limit, 'time_limit', reading),
      memoryLimitMb: bareMemory(fields.space_limit, 'space_limit', reading),
      samples: fields.public_tests,
      tests: fields.private_tests,
      tags: fields.types,
      difficulty:
        typeof difficulty === 'string' && platform ? `${platform}:${difficulty}` : codeContestsDifficulty(difficulty),
    };
  },
};
