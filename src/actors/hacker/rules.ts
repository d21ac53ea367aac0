import { Route } from '../../events/schemas/common.ts';
import { assess, type Assessment, findingOf, hacksOf, isOver } from '../../projections/run/assessment.ts';
import { type Candidate, programOf, type Round, type RunState } from '../../projections/run/state.ts';
import type { Trust } from '../../projections/run/trust.ts';
import { seedOf } from '../../random.ts';
import { chooseItems, chosenTexts, consult, inOrder, record, type Step, work } from '../steps.ts';
import { canValidate, groundOf } from '../testing/ground.ts';
import { planAttacks } from './plan-attacks.ts';
import { runAttacks } from './run-attacks.ts';

export const orderId = (round: string): string => `${round}/order`;
export const adviceId = (round: string): string => `${round}/advice`;

/** The model's programs share the rounds; each of the user's has its own. */
function roundsSpent(state: RunState, { id, origin }: Candidate): number {
  const counts = (round: Round): boolean =>
    origin === 'given' ? round.program === id : programOf(state, round.program).origin !== 'given';
  return state.rounds.filter(counts).length;
}

function mayBegin(state: RunState, { program, survived, doubts, failures }: Assessment): boolean {
  // Another round would only find the same unsettled input.
  const isInconclusive = doubts.some(({ kind }) => kind === 'hack');
  const isBroken = hacksOf(state).some((hack) => hack.program === program.id);
  const hasAmmunition = failures.length > 0 || canValidate(state);
  return (
    hasAmmunition &&
    !survived &&
    !isInconclusive &&
    !isBroken &&
    roundsSpent(state, program) < state.start.settings.hackRounds
  );
}

/** The next step of a round on the program: attacks that need no model, then the analyst, then the analyst's attacks. */
export function attacking(state: RunState, trust: Trust, target: Assessment, rival?: Candidate): Step[] {
  const {
    program,
    failures: [failed],
  } = target;
  const { settings, useModel, problem, seed } = state.start;
  const open = state.rounds.find((round) => round.program === program.id && !isOver(state, round));
  if (!open && !mayBegin(state, target)) return [];

  const round = open?.id ?? `round-${state.rounds.length + 1}`;
  const task = {
    round,
    program: program.id,
    code: program.code,
    rival: rival && { id: rival.id, code: rival.code },
    ground: groundOf(state, trust),
    seed: seedOf(seed, round),
    seconds: settings.attackSeconds,
    exhaustTime: settings.exhaustAttackTime,
  };
  const known = failed && { test: failed, verdict: program.outcomes[failed.id]?.verdict ?? 'WA' };
  const modelFree = (): Step[] => work(state, `${round}/model-free`, runAttacks, { ...task, known });
  if (!useModel) return modelFree();

  const stage = state.hacks.length === 0 ? 'first-round' : 'after-break';
  const order = (state.items[orderId(round)] ?? []).map(({ id }) => Route.parse(id));
  return inOrder(
    () => chooseItems(state, orderId(round), { role: 'hacker', kind: 'route', stage }),
    modelFree,
    () => chooseItems(state, adviceId(round), { role: 'hacker', kind: 'advice', stage }),
    () =>
      consult(state, `analysis-${round}`, planAttacks, () => ({
        round,
        problem,
        code: program.code,
        advice: chosenTexts(state, adviceId(round)),
        leads: open?.stages[0]?.leads ?? [],
        earlierHacks: hacksOf(state).map(({ verdict, cause }) => `${verdict}: ${cause}`),
      })),
    () =>
      work(state, `${round}/analyst`, runAttacks, {
        ...task,
        analyst: { plan: open?.plan ?? { generators: [], hashes: [] }, order },
      }),
  );
}

/** A finding is a hack once the program has failed on it again, and against a trusted answer if the failure is a wrong one. */
export function confirming(state: RunState, trust: Trust): Step[] {
  return state.rounds.flatMap((round) => {
    const finding = findingOf(round);
    if (!finding || state.done[`${round.id}/confirmed`]) return [];
    const { program, failures } = assess(state, trust, programOf(state, round.program));
    const test = failures.find(({ input }) => input === finding.test.input);
    const verdict = test && program.outcomes[test.id]?.verdict;
    if (!test || !verdict || verdict === 'undecided' || verdict === 'skipped') return [];
    return record(state, `${round.id}/confirmed`, {
      type: 'HackConfirmed',
      data: { ...finding, test, verdict, round: round.id, program: program.id },
    });
  });
}
