import { seedOf } from '../../random.ts';
import { isRefused, plainDraft, type RunState } from '../../projections/run/state.ts';
import { choose, chooseItems, chosenTexts, consult, inOrder, type Step, work } from '../steps.ts';
import { groundWith } from '../testing/ground.ts';
import { testProgram } from './test-program.ts';
import { writeDraft, writePlainDraft } from './write-draft.ts';

export function draftChoiceIds(plan: number): { advice: string; routing: string } {
  return { advice: `draft-${plan}/advice`, routing: `draft-${plan}/skills` };
}

export function draftingPlainly(state: RunState): Step[] {
  return consult(state, plainDraft, writePlainDraft, () => ({ problem: state.start.problem }));
}

/** The draft of the latest plan. */
export function drafting(state: RunState): Step[] {
  const latest = state.plans.at(-1);
  if (!latest) return [];
  const { plan, text, tags } = latest;
  const { advice, routing } = draftChoiceIds(plan);
  return inOrder(
    () => [
      ...chooseItems(state, advice, { role: 'solver', kind: 'advice', stage: plan === 1 ? 'first-draft' : 'redraft' }),
      ...choose(state, routing, { of: 'skills', statement: state.start.statement, tags }),
    ],
    () =>
      consult(state, `draft-${plan}`, writeDraft, () => ({
        problem: state.start.problem,
        plan,
        planText: text,
        advice: chosenTexts(state, advice),
        slate: (state.slates[routing]?.draws ?? []).map(({ id, card }) => ({ id, card })),
        notes: state.slates[routing]?.notes ?? [],
      })),
  );
}

/** Every program meets every test, so that all are compared on the same final suite. */
export function testing(state: RunState): Step[] {
  const ground = groundWith(state, state.suite?.kit);
  return state.programs.flatMap(({ id, code, origin, outcomes, isCompiled }) => {
    const tests = state.tests.filter((test) => !outcomes[test.id]);
    if (isRefused(state, id) || (isCompiled && tests.length === 0)) return [];
    const version = seedOf(state.suite?.attempt ?? 0, ...tests.map((test) => test.id));
    return work(state, `${id}/test-${version}`, testProgram, {
      program: id,
      code,
      isOurs: origin !== 'given',
      ground,
      tests,
    });
  });
}
