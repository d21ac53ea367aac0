import * as z from 'zod';
import { parseFields } from '../reading.ts';
import { Known, optional, Pair, type RecordFormat } from './fields.ts';

const Companion = z.object({
  name: z.string(),
  timeLimit: Known,
  memoryLimit: Known,
  interactive: optional(z.boolean()),
  tests: z.array(Pair),
  input: optional(z.object({ type: z.string() })),
});

/** What the Competitive Companion browser extension sends: all but the statement. */
export const companion: RecordFormat = {
  matches: (record) => 'name' in record && 'timeLimit' in record && 'tests' in record && !('description' in record),
  read(record, { note }) {
    const fields = parseFields(Companion, record);
    if (fields.input && fields.input.type !== 'stdin')
      note('the problem reads a file; programs are judged on stdin and stdout');
    return {
      format: 'Competitive Companion',
      title: fields.name,
      statement: '',
      timeLimitMs: fields.timeLimit,
      memoryLimitMb: fields.memoryLimit,
      samples: fields.tests,
      interactive: fields.interactive,
    };
  },
};
