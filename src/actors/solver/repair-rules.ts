import type { Test } from '../../events/schemas/programs.ts';
import { assess, type Assessment, findingOf, isOver } from '../../projections/run/assessment.ts';
import {
  type Candidate,
  hasGivenUp,
  isRefused,
  programOf,
  type Repair,
  type RunState,
} from '../../projections/run/state.ts';
import type { Trust } from '../../projections/run/trust.ts';
import { canRetrySuite } from '../oracle/suite-rules.ts';
import { beginPlan, plansBegun } from '../planner/rules.ts';
import { consult, inOrder, record, type Step, work } from '../steps.ts';
import { canValidate, groundOf } from '../testing/ground.ts';
import { shrinkFailure } from './shrink-failure.ts';
import { type Action, type Symptom, writeRepair } from './write-repair.ts';

export function gating(state: RunState, trust: Trust): Step[] {
  const tests = state.tests.map(({ id }) => id).filter((id) => (trust.standing.get(id) ?? 'trusted') === 'trusted');
  const passedOnlyBy = (a: Candidate, b: Candidate): string[] =>
    tests.filter((id) => a.outcomes[id]?.verdict === 'AC' && b.outcomes[id]?.verdict !== 'AC');

  return state.repairs.flatMap(({ repair, parent, action, code, judged }) => {
    if (!code || judged) return [];
    const [before, after] = [programOf(state, parent), programOf(state, repair)];
    const regressed = passedOnlyBy(before, after);
    const data = {
      repair,
      kept: action === 'rewrite' || regressed.length === 0,
      gained: passedOnlyBy(after, before).length,
      regressed,
    };
    return record(state, `${repair}/gate`, { type: 'RepairJudged', data });
  });
}

/** Shrinks the smallest of the tests: for a repair to trace, or so that a second brute force can finish it. */
export function shrinking(state: RunState, trust: Trust, program: Candidate, [test]: Test[]): Step[] {
  const verdict = test && program.outcomes[test.id]?.verdict;
  const ground = groundOf(state, trust);
  if (!test || !canValidate(state) || !ground.reference || test.kind === 'hack') return [];
  if (verdict !== 'WA' && verdict !== 'undecided' && verdict !== 'RE') return [];
  return work(state, `${program.id}/shrink`, shrinkFailure, {
    program: program.id,
    code: program.code,
    ground,
    test,
    verdict,
  });
}

function recentRepairs(state: RunState): Repair[] {
  return state.repairs.filter(({ plans }) => plans === plansBegun(state)).slice(-2);
}

function patchesKeepFailing(state: RunState): boolean {
  return recentRepairs(state).filter(({ judged }) => judged?.kept === false).length === 2;
}

function canReplan(state: RunState): boolean {
  return (
    state.plans.length > 0 &&
    plansBegun(state) <= state.start.settings.replans &&
    !hasGivenUp(state, `plan-${plansBegun(state)}`)
  );
}

function isStuck(state: RunState): boolean {
  const recent = recentRepairs(state);
  const fruitless = recent.filter(({ judged }) => judged && (!judged.kept || judged.gained === 0));
  return recent.at(-1)?.action === 'replan' || (fruitless.length === 2 && !patchesKeepFailing(state));
}

function actionsFor(state: RunState, symptom: Symptom): Action[] {
  const test = 'test' in symptom ? symptom.test : undefined;
  const hasTried = (action: Action): boolean => state.repairs.some((repair) => repair.action === action);
  const isWrongAnswer = 'test' in symptom && symptom.outcome.verdict === 'WA';
  const offered: Record<Action, boolean> = {
    patch: state.start.settings.patches && !patchesKeepFailing(state),
    rewrite: true,
    replan: test !== undefined && canReplan(state),
    'wrong-answer':
      isWrongAnswer && test?.answer?.by === 'reference' && !state.reviews[test.id] && !hasTried('wrong-answer'),
    'invalid-input': test !== undefined && test.kind !== 'sample' && canRetrySuite(state) && !hasTried('invalid-input'),
    'other-program': 'lead' in symptom && symptom.lead.kind === 'disagreement' && symptom.defence === undefined,
  };
  return (Object.keys(offered) as Action[]).filter((action) => offered[action]);
}

function historyOf(state: RunState): string[] {
  const fateOf = ({ action, judged, test }: Repair): string => {
    if (judged)
      return judged.kept
        ? `kept, and passed ${judged.gained} more tests`
        : `refused: it broke ${judged.regressed.length} tests that had passed`;
    if (action === 'replan') return 'led to a new plan';
    if (action === 'other-program') return 'no change';
    return state.tests.some(({ id }) => id === test) && !state.retracted[test ?? '']
      ? 'the test was checked again, and stands'
      : 'the test was withdrawn';
  };
  return state.repairs.slice(-4).map((repair) => `${repair.action} (${fateOf(repair)}): ${repair.diagnosis}`);
}

function repairOf(state: RunState, program: Candidate, symptom: Symptom): Step[] {
  const repair = `repair-${state.repairs.length + 1}`;
  if (state.repairs.length >= state.start.settings.repairs) return [];
  return consult(state, repair, writeRepair, () => ({
    repair,
    problem: state.start.problem,
    planText: state.plans.find(({ plan }) => plan === program.plan)?.text,
    parent: program.id,
    code: program.code,
    symptom,
    history: historyOf(state),
    actions: actionsFor(state, symptom),
  }));
}

function symptomOf(state: RunState, { program, failures: [test] }: Assessment): Symptom {
  const outcome = test && program.outcomes[test.id];
  if (program.compileError !== undefined || !outcome) return { compileError: program.compileError ?? '' };
  return {
    test,
    outcome,
    report: program.report,
    hint: state.hacks.find((hack) => hack.test.id === test.id && hack.program === program.id)?.cause,
  };
}

/** For when every program fails. Work goes on from the latest repair or new draft, even if an older program passes more. */
export function repairing(state: RunState, trust: Trust, best: Assessment): Step[] {
  const latest = state.programs.findLast(({ id, origin }) => origin !== 'given' && !isRefused(state, id));
  const isFollowUp = latest !== undefined && (latest.origin !== 'draft' || (latest.plan ?? 0) > 1);
  const subject = isFollowUp ? assess(state, trust, latest) : best;
  if (isStuck(state) && canReplan(state)) return beginPlan(state, plansBegun(state) + 1);
  return inOrder(
    () => shrinking(state, trust, subject.program, subject.failures),
    () => repairOf(state, subject.program, symptomOf(state, subject)),
  );
}

const repairForLead = (state: RunState, program: string): Repair | undefined =>
  state.repairs.find(({ parent, test }) => parent === program && test === undefined);

/** A program that passes everything but leaves a lead open gets one repair to clear it. */
export function clearingLead(state: RunState, { program, leads }: Assessment): Step[] {
  const lead = leads.find(({ kind }) => kind !== 'reference');
  return lead && !repairForLead(state, program.id) ? repairOf(state, program, { lead }) : [];
}

/**
 * After a round that ended in a disagreement, its program gets a repair, and if that finds it right, the other does.
 * A round on the other would only find the same disagreement. Neither is verified until they agree.
 */
export function settlingDisagreement(state: RunState): Step[] {
  const round = state.rounds.at(-1);
  if (!round || !isOver(state, round) || findingOf(round)) return [];
  const lead = round.stages.flatMap(({ leads }) => leads).find(({ kind }) => kind === 'disagreement');
  const rival = round.stages[0]?.rival;
  if (!lead || rival === undefined) return [];
  const reading = repairForLead(state, round.program);
  if (!reading) return repairOf(state, programOf(state, round.program), { lead });
  if (reading.action !== 'other-program' || repairForLead(state, rival)) return [];
  return repairOf(state, programOf(state, rival), { lead, defence: reading.diagnosis });
}
