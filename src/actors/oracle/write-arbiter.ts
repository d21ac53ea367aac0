import * as z from 'zod';
import { fillPrompt } from '../../model/prompts.ts';
import { MalformedReply } from '../../model/replies/malformed.ts';
import { programIn } from '../../model/replies/program.ts';
import type { ModelJob } from '../job.ts';
import { problemText } from '../prompt-parts.ts';
import { Ground } from '../testing/ground.ts';
import { declinedExitCode, TestBed } from '../testing/test-bed.ts';
import { referenceFlaw } from './self-checks.ts';
import { acceptProgram } from './written-programs.ts';

const Task = z.object({ ground: Ground });

// The prompt shows no program, no plan and no disputed answer, so that the opinion is independent.
export const writeArbiter: ModelJob<z.infer<typeof Task>> = {
  role: 'oracle',
  name: 'arbiter',
  task: Task,

  prompt: async ({ ground }, { blobs }) =>
    fillPrompt('arbiter', { problem: await problemText(ground.problem, blobs), declined: String(declinedExitCode) }),

  async read({ ground }, answer, tools) {
    const code = await acceptProgram('program', programIn(answer), 'contest', tools);
    const flaw = await referenceFlaw(await TestBed.open({ ...ground, reference: { code, by: 'arbiter' } }, tools));
    if (flaw) throw new MalformedReply(flaw.reason);
    return { type: 'ArbiterWritten', data: { code } };
  },
};
