import type { Assessment } from '../../projections/run/assessment.ts';
import type { RunState } from '../../projections/run/state.ts';
import { chooseItems, chosenTexts, consult, inOrder, record, type Step } from '../steps.ts';
import type { Reckoning } from '../reckoning.ts';
import { makePlan } from './make-plan.ts';

export function planAdviceId(plan: number): string {
  return `plan-${plan}/advice`;
}

/** A plan begins with the choice of its advice. */
export function plansBegun(state: RunState): number {
  let count = 0;
  while (state.items[planAdviceId(count + 1)]) count++;
  return count;
}

export function beginPlan(state: RunState, plan: number): Step[] {
  return chooseItems(state, planAdviceId(plan), {
    role: 'planner',
    kind: 'advice',
    stage: plan === 1 ? 'first-plan' : 'replan',
  });
}

function setbacksOf(state: RunState, best: Assessment | undefined): string[] {
  const repairs = state.repairs.map(({ failureClass, diagnosis }) => `A repair found (${failureClass}): ${diagnosis}`);
  return [...(best?.reasons ?? []).map((reason) => `The best program so far still fails: ${reason}`), ...repairs];
}

export function planning(state: RunState, best: Assessment | undefined): Step[] {
  const { problem, has } = state.start;
  const plan = Math.max(1, plansBegun(state));
  return inOrder(
    () => beginPlan(state, plan),
    () =>
      consult(state, `plan-${plan}`, makePlan, () => ({
        plan,
        problem,
        advice: chosenTexts(state, planAdviceId(plan)),
        needsSpec: plan === 1 && !has.spec && !has.interactor,
        failed: plan === 1 ? undefined : { plan: state.plans.at(-1)?.text, setbacks: setbacksOf(state, best) },
      })),
  );
}

export function concludePlans(state: RunState, { ranked, scoreOf, isRight }: Reckoning): Step[] {
  const winner = ranked[0]?.program;
  return state.plans.flatMap(({ plan, tags }) => {
    const best = ranked.find(({ program }) => program.plan === plan)?.program;
    // With no test that can tell right from wrong, there is nothing to learn.
    if (best && scoreOf(best).total === 0) return [];
    return record(state, `plan-${plan}/concluded`, {
      type: 'PlanConcluded',
      data: {
        choices: [planAdviceId(plan)],
        best: best ? scoreOf(best) : null,
        solved: best !== undefined && best === winner && isRight(best),
        plainDraftWon: winner !== undefined && winner.plan === undefined,
        predictedTags: tags,
        trueTags: state.grades?.trueTags.length ? state.grades.trueTags : undefined,
      },
    });
  });
}
