import * as z from 'zod';
import { UsageError } from '../../errors.ts';
import { Blob } from '../../events/schemas/common.ts';
import { Answers } from '../../events/schemas/planner.ts';
import { compileSpec } from '../../inputs/spec.ts';
import { suiteInputs } from '../../inputs/suite.ts';
import { fillPrompt } from '../../model/prompts.ts';
import { dataIn } from '../../model/replies/data.ts';
import { MalformedReply } from '../../model/replies/malformed.ts';
import { InputSpec } from '../../problems/input-spec.ts';
import type { Sample } from '../../problems/problem.ts';
import { coarseTagOf } from '../../problems/tag-names.ts';
import { coarseTags } from '../../problems/tags.ts';
import type { ModelJob } from '../job.ts';
import { loadProblem, problemText, section } from '../prompt-parts.ts';
import { sampleRefusal } from '../testing/sample-refusal.ts';

const Task = z.object({
  plan: z.int().positive(),
  problem: Blob,
  advice: z.array(z.string()),
  needsSpec: z.boolean(),
  /** For a new plan: the one that failed, and how. */
  failed: z.object({ plan: Blob.optional(), setbacks: z.array(z.string()) }).optional(),
});

const words = z
  .array(z.coerce.string())
  .nullish()
  .transform((list) => list ?? []);

const Reply = z.object({
  tags: z.array(z.string()),
  fineTags: words,
  confidence: z.number().min(0).max(1).optional().catch(undefined),
  answers: Answers.shape.kind.default('exact'),
  tolerance: z.coerce.number().positive().max(1).optional().catch(undefined),
  inputSpec: z.unknown().optional(),
  unstated: words,
});

/** What is wrong with a spec, if anything: it must parse, accept every sample, and have an input. */
function flawOf(written: unknown, samples: Sample[]): string | undefined {
  const parsed = InputSpec.safeParse(written);
  if (!parsed.success) return z.prettifyError(parsed.error);
  try {
    const spec = compileSpec(parsed.data);
    const hasInputs = !suiteInputs(spec, 0)[Symbol.iterator]().next().done;
    return sampleRefusal(spec, samples) ?? (hasInputs ? undefined : 'No input could be generated from it.');
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return error.message;
  }
}

export const makePlan: ModelJob<z.infer<typeof Task>> = {
  role: 'planner',
  name: 'plan',
  task: Task,

  async prompt({ problem, advice, needsSpec, failed }, { blobs }) {
    const shared = {
      problem: await problemText(problem, blobs),
      advice: section('Advice', advice),
      tags: coarseTags.join(', '),
    };
    if (!failed) return fillPrompt('plan', { ...shared, spec: needsSpec ? fillPrompt('plan-spec', {}) : '' });
    const plan = section('The plan that failed', failed.plan && (await blobs.get(failed.plan)));
    return fillPrompt('replan', { ...shared, plan, setbacks: section('What happened', failed.setbacks) });
  },

  async read({ plan, problem, needsSpec }, answer, { blobs }, { attempt, isLast }) {
    const { tags, fineTags, confidence, answers: kind, tolerance, inputSpec, unstated } = dataIn(answer, Reply);
    const offered = needsSpec && inputSpec !== undefined && inputSpec !== null;
    const flaw = offered ? flawOf(inputSpec, (await loadProblem(problem, blobs)).samples) : undefined;
    // A spec is worth one more call. After that the plan stands without it, and the Oracle writes a generator.
    if (flaw !== undefined && attempt === 1 && !isLast)
      throw new MalformedReply(`The inputSpec cannot be used. ${flaw}`);
    return {
      type: 'PlanMade',
      data: {
        plan,
        text: await blobs.put(answer),
        tags: coarseTags.filter((tag) => tags.some((written) => coarseTagOf(written) === tag)),
        fineTags,
        confidence,
        answers: { kind, tolerance: kind === 'tolerance' ? tolerance : undefined },
        spec: offered && flaw === undefined ? await blobs.put(JSON.stringify(inputSpec)) : undefined,
        unstated,
      },
    };
  },
};
