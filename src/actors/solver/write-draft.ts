import * as z from 'zod';
import { Blob } from '../../events/schemas/common.ts';
import type { Code } from '../../events/schemas/programs.ts';
import { Subproblem } from '../../events/schemas/solver.ts';
import { fillPrompt } from '../../model/prompts.ts';
import { optionalDataIn } from '../../model/replies/data.ts';
import { programIn } from '../../model/replies/program.ts';
import { plainDraft } from '../../projections/run/state.ts';
import type { ModelJob, Tools } from '../job.ts';
import { planSection, problemText, section } from '../prompt-parts.ts';
import { buildAhead } from '../testing/build-ahead.ts';
import { loadSource, storeCode } from '../testing/stored-tests.ts';

const PlainTask = z.object({ problem: Blob });

const Task = PlainTask.extend({
  plan: z.int().positive(),
  planText: Blob,
  advice: z.array(z.string()),
  slate: z.array(z.object({ id: z.string(), card: Blob })),
  notes: z.array(z.string()),
});

const Design = z.object({ skills: z.array(z.string()).catch([]), subproblems: z.array(Subproblem).catch([]) });

/** Compiling now fills the cache while the other calls are still under way. */
async function draftIn(answer: string, { blobs, judge }: Tools): Promise<Code> {
  const text = programIn(answer);
  const [code] = await Promise.all([storeCode(text, blobs), judge.compile({ language: 'cpp17', text })]);
  return code;
}

/** The subproblems in an order in which they can be solved. Those on a cycle are left out. */
export function inSolvingOrder(subproblems: Subproblem[]): Subproblem[] {
  const ordered: Subproblem[] = [];
  for (let waiting = subproblems.slice(0, 30); ;) {
    const ready = waiting.filter(({ needs }) => !waiting.some(({ id }) => needs.includes(id)));
    if (ready.length === 0) return ordered;
    ordered.push(...ready);
    waiting = waiting.filter((subproblem) => !ready.includes(subproblem));
  }
}

export const writePlainDraft: ModelJob<z.infer<typeof PlainTask>> = {
  role: 'solver',
  name: 'plain-draft',
  task: PlainTask,
  prompt: async ({ problem }, { blobs }) => fillPrompt('plain-draft', { problem: await problemText(problem, blobs) }),
  read: async (_, answer, tools) => ({
    type: 'ProgramDrafted',
    data: { program: plainDraft, code: await draftIn(answer, tools), skills: [], subproblems: [] },
  }),
};

export const writeDraft: ModelJob<z.infer<typeof Task>> = {
  role: 'solver',
  name: 'draft',
  task: Task,

  async prompt({ problem, planText, advice, slate, notes }, { blobs }) {
    const cards = await Promise.all(
      slate.map(async ({ id, card }) => `<skill id="${id}">\n${(await blobs.get(card)).trim()}\n</skill>`),
    );
    return fillPrompt('draft', {
      problem: await problemText(problem, blobs),
      plan: await planSection(planText, blobs),
      skills: section('Skills that helped on similar problems', cards.join('\n\n')),
      notes: section('Notes from similar problems', notes),
      advice: section('Advice', advice),
    });
  },

  async read({ plan, slate }, answer, tools) {
    const code = await draftIn(answer, tools);
    buildAhead(tools.judge, await loadSource(code, tools.blobs));
    // The design only serves learning, so a sound program is not paid for twice because of it.
    const design = optionalDataIn(answer, Design);
    const skills = slate.map(({ id }) => id).filter((id) => design.skills.includes(id));
    const subproblems = inSolvingOrder(design.subproblems);
    return { type: 'ProgramDrafted', data: { program: `draft-${plan}`, code, plan, skills, subproblems } };
  },
};
