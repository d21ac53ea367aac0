import * as z from 'zod';
import { parseFields } from '../reading.ts';
import { statedLimits } from '../statement/stated-limits.ts';
import { readStatement } from '../statement/statement.ts';
import { bareMemory, bareTime } from './bare-limits.ts';
import { Known, optional, Pair, type RecordFormat, Text } from './fields.ts';

const AetherCode = z.object({
  id: optional(Text),
  description: z.string(),
  time_limit: Known,
  memory_limit: Known,
  test_cases: optional(z.array(Pair)),
  checker: optional(z.string()),
  difficulty: optional(z.string()),
});

export const aetherCode: RecordFormat = {
  matches: (record) => 'description' in record && ('test_cases' in record || 'contest_category' in record),
  read(record, reading) {
    const fields = parseFields(AetherCode, record);
    const limits = statedLimits(
      fields.description,
      {
        timeLimitMs: bareTime(fields.time_limit, 'time_limit', reading),
        memoryLimitMb: bareMemory(fields.memory_limit, 'memory_limit', reading),
      },
      'lenient',
    );
    return {
      ...readStatement(fields.description, reading, limits),
      format: 'AetherCode',
      id: fields.id,
      tests: fields.test_cases,
      checker: fields.checker ? { language: 'cpp17', text: fields.checker, protocol: 'testlib' } : undefined,
      difficulty: fields.difficulty && `aethercode:${fields.difficulty.toLowerCase()}`,
    };
  },
};
