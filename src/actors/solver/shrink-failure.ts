import * as z from 'zod';
import { Code, Test, TestOutcome } from '../../events/schemas/programs.ts';
import type { PlainJob } from '../job.ts';
import { Ground } from '../testing/ground.ts';
import { minimise } from '../testing/minimise.ts';
import { sanitizerFor } from '../testing/sanitizers.ts';
import { loadTest } from '../testing/stored-tests.ts';
import { TestBed } from '../testing/test-bed.ts';

const Task = z.object({
  program: z.string(),
  code: Code,
  ground: Ground,
  test: Test,
  verdict: TestOutcome.shape.verdict,
});

export const shrinkFailure: PlainJob<z.infer<typeof Task>> = {
  role: 'solver',
  name: 'shrink',
  task: Task,

  async perform({ program, code, ground, test, verdict }, tools) {
    const bed = await TestBed.open(ground, tools);
    const reportOn = sanitizerFor(bed, code);
    const failing = await loadTest(test, tools.blobs);
    const least = await minimise(bed, await bed.program(code), failing, verdict);
    const smaller =
      least.input === failing.input ? undefined : await bed.store(least, 'shrunk', `${test.label}, shrunk`);
    return { type: 'FailureShrunk', data: { program, test: test.id, smaller, report: await reportOn(least.input) } };
  },
};
