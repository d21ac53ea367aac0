import * as z from 'zod';
import { Blob, Route } from '../../events/schemas/common.ts';
import { AttackPlan, Lead } from '../../events/schemas/hacker.ts';
import { Code } from '../../events/schemas/programs.ts';
import { excerpt } from '../../excerpt.ts';
import { constantIn } from '../../inputs/attacks/constants.ts';
import { fenced, fillPrompt } from '../../model/prompts.ts';
import { optionalDataIn } from '../../model/replies/data.ts';
import { MalformedReply } from '../../model/replies/malformed.ts';
import { labelledProgram } from '../../model/replies/program.ts';
import type { ModelJob } from '../job.ts';
import { problemText, section } from '../prompt-parts.ts';
import { storeCode } from '../testing/stored-tests.ts';

export const runsOfGenerator: Record<Route, number> = { semantic: 60, stress: 6, antihash: 4 };

const Task = z.object({
  round: z.string(),
  problem: Blob,
  code: Code,
  advice: z.array(z.string()),
  leads: z.array(Lead),
  earlierHacks: z.array(z.string()),
});

const decimal = z.coerce
  .string()
  .transform((text) => String(constantIn(text)))
  .pipe(AttackPlan.shape.hashes.element.shape.base);
const sentence = z.coerce.string().transform((text) => excerpt(text.trim(), 300));

const Reply = z.object({
  aims: z.record(z.string(), sentence.nullable()).catch({}),
  hashes: z
    .array(z.object({ base: decimal, modulus: decimal }))
    .max(8)
    .catch([]),
});

export const planAttacks: ModelJob<z.infer<typeof Task>> = {
  role: 'hacker',
  name: 'analysis',
  task: Task,

  async prompt({ problem, code, advice, leads, earlierHacks }, { blobs }) {
    return fillPrompt('analysis', {
      problem: await problemText(problem, blobs),
      program: fenced(await blobs.get(code.text), code.language === 'python3' ? 'python' : 'cpp'),
      leads: section(
        'Leads',
        leads.map(({ input, report }) => `${fenced(report)}\non the input\n${fenced(input)}`).join('\n\n'),
      ),
      earlier: section('What broke earlier versions', earlierHacks),
      advice: section('Advice', advice),
      semanticRuns: String(runsOfGenerator.semantic),
      stressRuns: String(runsOfGenerator.stress),
    });
  },

  async read({ round }, answer, { blobs }) {
    const { aims, hashes } = optionalDataIn(answer, Reply);
    const generators: AttackPlan['generators'] = [];
    for (const route of Route.options) {
      const text = labelledProgram(answer, route);
      if (text !== undefined)
        generators.push({
          route,
          code: await storeCode(text, blobs),
          cause: aims[route] ?? `The analyst's ${route} attack.`,
        });
    }
    if (generators.length + hashes.length === 0)
      throw new MalformedReply('There is no generator in a fence that opens with ```cpp semantic or ```cpp stress');
    return { type: 'AttacksPlanned', data: { round, plan: { generators, hashes } } };
  },
};
