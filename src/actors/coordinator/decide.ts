import { assess, type Assessment, ranking } from '../../projections/run/assessment.ts';
import { hasGivenUp, type RunState } from '../../projections/run/state.ts';
import { type Trust, trustOf } from '../../projections/run/trust.ts';
import { broadcasting, concludeRounds } from '../hacker/conclusions.ts';
import { attacking, confirming } from '../hacker/rules.ts';
import { answeringLarge } from '../oracle/answer-large.ts';
import { arbitrating, retracting } from '../oracle/dispute-rules.ts';
import { buildingSuite, concludeSuites, retryingSuite } from '../oracle/suite-rules.ts';
import { concludePlans, planning } from '../planner/rules.ts';
import { reckon } from '../reckoning.ts';
import { concludeSolving } from '../solver/conclusions.ts';
import { drafting, draftingPlainly, testing } from '../solver/draft-rules.ts';
import { clearingLead, gating, repairing, settlingDisagreement, shrinking } from '../solver/repair-rules.ts';
import { inOrder, record, type Step } from '../steps.ts';
import { endingOf } from './ending.ts';

/**
 * Everything that the run needs now. It depends on the state alone, so a step stays listed until its event
 * is in the log, and resuming is no different from going on.
 */
export function decide(state: RunState): Step[] {
  if (state.finished) return [];
  const trust = trustOf(state);
  const ranked = ranking(state, trust);
  const learns = state.start.learning !== 'frozen';
  return inOrder(
    () => writing(state, ranked),
    () => testing(state),
    () => arbitrating(state, trust),
    () => [...retracting(state, trust), ...gating(state, trust), ...confirming(state, trust)],
    () => (learns ? broadcasting(state) : []),
    () => retryingSuite(state, trust),
    () => improving(state, trust, ranked),
    () => (state.start.goal === 'tests' ? answeringLarge(state, trust, ranked[0]) : []),
    () => attackingGiven(state, trust),
    () => (learns ? concluding(state, trust, ranked) : []),
    () => record(state, 'finished', { type: 'RunFinished', data: endingOf(state, trust, ranked) }),
  );
}

/** The calls that run side by side: the plan beside the plain draft, then the draft beside the Oracle. */
function writing(state: RunState, [best]: Assessment[]): Step[] {
  const { goal, reference, useModel, has, settings } = state.start;
  if (!useModel) return goal === 'tests' ? buildingSuite(state) : [];
  if (settings.singlePass) return draftingPlainly(state);

  const solves = goal === 'solve' || (goal === 'tests' && !reference);
  const hasSomethingToTest = state.plans.length > 0 || (hasGivenUp(state, 'plan-1') && state.programs.length > 0);
  return [
    ...planning(state, best),
    ...(solves ? [...draftingPlainly(state), ...drafting(state)] : []),
    ...(hasSomethingToTest && !has.interactor ? buildingSuite(state) : []),
  ];
}

function improving(state: RunState, trust: Trust, [best, ...others]: Assessment[]): Step[] {
  if (!best || best.status === 'verified' || state.start.settings.singlePass) return [];
  if (best.status === 'failed') return repairing(state, trust, best);
  const rival = others.find(({ status, program }) => status !== 'failed' && program.lineage !== best.program.lineage);
  return inOrder(
    () => shrinking(state, trust, best.program, best.doubts),
    () => settlingDisagreement(state),
    () => attacking(state, trust, best, rival?.program),
    () => clearingLead(state, best),
  );
}

/** `hack` wants the smallest input that breaks the program; `tests` attacks only those that the suite lets through. */
function attackingGiven(state: RunState, trust: Trust): Step[] {
  const targets = state.programs
    .filter(({ origin }) => origin === 'given')
    .map((program) => assess(state, trust, program));
  const wanted = targets.filter(({ status }) => state.start.goal === 'hack' || status !== 'failed');
  return inOrder(...wanted.map((target) => () => attacking(state, trust, target)));
}

function concluding(state: RunState, trust: Trust, ranked: Assessment[]): Step[] {
  if (state.start.learning === 'hidden' && !state.grades) return [{ kind: 'grade', id: 'graded' }];
  const reckoning = reckon(state, trust, ranked);
  const ofSolving =
    state.start.goal === 'solve' ? [...concludePlans(state, reckoning), ...concludeSolving(state, reckoning)] : [];
  return [...ofSolving, ...concludeSuites(state, trust), ...concludeRounds(state)];
}
