import * as z from 'zod';
import type { Blobs } from '../../events/blobs.ts';
import type { DataOf } from '../../events/event.ts';
import { Blob, FailureClass } from '../../events/schemas/common.ts';
import { Lead } from '../../events/schemas/hacker.ts';
import { Code, Test, TestOutcome } from '../../events/schemas/programs.ts';
import { solverEvents } from '../../events/schemas/solver.ts';
import { excerpt } from '../../excerpt.ts';
import { fenced, fillPrompt } from '../../model/prompts.ts';
import { dataIn } from '../../model/replies/data.ts';
import { MalformedReply } from '../../model/replies/malformed.ts';
import { applyPatch, patchIn } from '../../model/replies/patch.ts';
import { programIn } from '../../model/replies/program.ts';
import type { ModelJob } from '../job.ts';
import { planSection, problemText, section } from '../prompt-parts.ts';
import { loadTest, storeCode } from '../testing/stored-tests.ts';

const Action = solverEvents.RepairProposed.shape.action;
export type Action = z.infer<typeof Action>;

const Symptom = z.union([
  z.object({ compileError: z.string() }),
  z.object({ test: Test, outcome: TestOutcome, hint: z.string().optional(), report: z.string().optional() }),
  /** `defence` is why the other program of a disagreement was found right. */
  z.object({ lead: Lead, defence: z.string().optional() }),
]);
export type Symptom = z.infer<typeof Symptom>;

const Task = z.object({
  repair: z.string(),
  problem: Blob,
  planText: Blob.optional(),
  parent: z.string(),
  code: Code,
  symptom: Symptom,
  history: z.array(z.string()),
  actions: z.array(Action),
});
type Task = z.infer<typeof Task>;

const Reply = z.object({
  action: Action,
  class: FailureClass.catch('other'),
  diagnosis: z.coerce.string().transform((text) => excerpt(text.trim(), 800)),
});

const verdictNames: Partial<Record<TestOutcome['verdict'], string>> = {
  WA: 'Wrong answer',
  TLE: 'Time limit exceeded',
  MLE: 'Memory limit exceeded',
  RE: 'Runtime error',
  OLE: 'Output limit exceeded',
};

function shown(title: string, text: string | undefined): string | undefined {
  return text === undefined ? undefined : `${title}:\n${fenced(excerpt(text.trimEnd(), 1500))}`;
}

async function describe(symptom: Symptom, blobs: Blobs): Promise<(string | undefined)[]> {
  if ('compileError' in symptom) return [shown('It does not compile', symptom.compileError)];
  if ('lead' in symptom) {
    const { lead, defence } = symptom;
    const whose =
      defence === undefined
        ? 'The "expected" output is only the other program\'s, so either may be wrong.'
        : `The "expected" output is this program's, and the one "found" is the other's. A reading of the other concluded: ${defence}`;
    return [
      'It passes every test, but this is unexplained.',
      shown('Input', lead.input),
      shown('Report', lead.report),
      lead.kind === 'disagreement' ? whose : undefined,
    ];
  }
  const { test, outcome, hint, report } = symptom;
  const { input, expected } = await loadTest(test, blobs);
  const isWrongAnswer = outcome.verdict === 'WA';
  return [
    `${verdictNames[outcome.verdict]} on the smallest failing test (${test.label}). ${outcome.message ?? ''}`,
    shown('Input', input),
    shown('Expected output', isWrongAnswer ? expected : undefined),
    shown("The program's output", isWrongAnswer ? outcome.output : undefined),
    shown('The sanitizers report', report),
    hint && `A guess at the cause: ${hint}`,
  ];
}

/** What the reply holds outranks what it calls itself: a whole program is a rewrite, and blocks are a patch. */
function changeIn(
  answer: string,
  source: string,
  actions: Action[],
  nextIsLast: boolean,
): { action: Action; text: string } {
  try {
    const blocks = patchIn(answer);
    if (blocks.length === 0) return { action: 'rewrite', text: programIn(answer) };
    if (!actions.includes('patch')) throw new MalformedReply('A patch is not possible now. Send the whole program.');
    return { action: 'patch', text: applyPatch(source, blocks) };
  } catch (error) {
    if (!(error instanceof MalformedReply) || !nextIsLast) throw error;
    throw new MalformedReply(
      `${error.message}\nThis time send no patch, but the whole program, with "action: rewrite".`,
    );
  }
}

export const writeRepair: ModelJob<Task> = {
  role: 'solver',
  name: 'repair',
  task: Task,

  async prompt({ problem, planText, code, symptom, history, actions }, { blobs }) {
    return fillPrompt('repair', {
      problem: await problemText(problem, blobs),
      plan: await planSection(planText, blobs),
      program: fenced(await blobs.get(code.text), 'cpp'),
      symptom: (await describe(symptom, blobs)).filter(Boolean).join('\n\n'),
      history: section('Earlier repairs', history),
      actions: actions.map((action) => fillPrompt(`repair-actions/${action}`, {}).trimEnd()).join('\n'),
    });
  },

  async read({ repair, parent, code, symptom, actions }, answer, { blobs }, { attempt }) {
    const reply = dataIn(answer, Reply);
    const test = 'test' in symptom ? symptom.test.id : undefined;
    const data: DataOf<'RepairProposed'> = {
      repair,
      parent,
      test,
      action: reply.action,
      failureClass: reply.class,
      diagnosis: reply.diagnosis,
    };
    if (reply.action !== 'patch' && reply.action !== 'rewrite') {
      if (!actions.includes(reply.action))
        throw new MalformedReply(`The action must be one of: ${actions.join(', ')}.`);
      return { type: 'RepairProposed', data };
    }
    const source = await blobs.get(code.text);
    const { action, text } = changeIn(answer, source, actions, attempt > 1);
    if (text.trim() === source.trim()) throw new MalformedReply('The program is unchanged.');
    return { type: 'RepairProposed', data: { ...data, action, code: await storeCode(text, blobs) } };
  },
};
