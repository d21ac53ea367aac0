import type { DataOf } from '../../events/event.ts';
import type { Kit } from '../../events/schemas/oracle.ts';
import { hacksOf } from '../../projections/run/assessment.ts';
import { hasGivenUp, type RunState } from '../../projections/run/state.ts';
import type { Trust } from '../../projections/run/trust.ts';
import { seedOf } from '../../random.ts';
import { chooseItems, chosenTexts, consult, inOrder, record, type Step, work } from '../steps.ts';
import { groundWith, specOf } from '../testing/ground.ts';
import { buildSuite } from './build-suite.ts';
import { complaints, fallsShort, type Order, orderFor, setbacksOf } from './kit-order.ts';
import { writeKit } from './write-kit.ts';

const callName = (attempt: number): string => `reference-${attempt}`;
const adviceId = (attempt: number): string => `${callName(attempt)}/advice`;
const familyId = (attempt: number): string => `${callName(attempt)}/family`;

/** An attempt begins with the choice of its advice. */
function attemptsBegun(state: RunState): number {
  let count = 0;
  while (state.items[adviceId(count + 1)]) count++;
  return count;
}

function beginAttempt(state: RunState, attempt: number): Step[] {
  return chooseItems(state, adviceId(attempt), {
    role: 'oracle',
    kind: 'advice',
    stage: attempt === 1 ? 'first-suite' : 'retry',
  });
}

export function canRetrySuite(state: RunState): boolean {
  const begun = attemptsBegun(state);
  return begun > 0 && begun < state.start.settings.oracleAttempts && !hasGivenUp(state, callName(begun));
}

function askingForKit(state: RunState, attempt: number, { parts, kept }: Order): Step[] {
  const exclude = state.attempts.flatMap((_, index) => (state.items[familyId(index + 1)] ?? []).map(({ id }) => id));
  const stage = attempt === 1 ? 'first-suite' : 'retry';
  return inOrder(
    () =>
      parts.includes('reference')
        ? chooseItems(state, familyId(attempt), { role: 'oracle', kind: 'family', stage, exclude })
        : [],
    () =>
      consult(state, callName(attempt), writeKit, () => ({
        attempt,
        problem: state.start.problem,
        parts,
        kept,
        family: chosenTexts(state, familyId(attempt))[0],
        advice: chosenTexts(state, adviceId(attempt)),
        ...specOf(state),
        setbacks: setbacksOf(state),
      })),
  );
}

function certifying(state: RunState, attempt: number, kit: Kit | undefined): Step[] {
  if (!kit) return [];
  return work(state, `suite-${attempt}`, buildSuite, {
    attempt,
    kit,
    ground: groundWith(state, kit),
    target: state.start.settings.targetTests,
    seed: seedOf(state.start.seed, 'suite', attempt),
    hacks: hacksOf(state).map(({ test }) => test),
  });
}

/** Carries the latest attempt as far as a built suite, and begins another if it is abandoned. */
export function buildingSuite(state: RunState): Step[] {
  const { reference, useModel } = state.start;
  if (!useModel) return certifying(state, 1, reference && { reference });
  const attempt = Math.max(1, attemptsBegun(state));
  const order = orderFor(state, attempt);
  if (order.parts.length === 0 && reference) return certifying(state, attempt, { reference });
  const { kit, abandoned } = state.attempts[attempt - 1] ?? {};
  return inOrder(
    () => beginAttempt(state, attempt),
    () => askingForKit(state, attempt, order),
    () => certifying(state, attempt, kit),
    () => (abandoned && canRetrySuite(state) ? beginAttempt(state, attempt + 1) : []),
  );
}

function factsOf(
  state: RunState,
  trust: Trust,
  attempt: number,
): Omit<DataOf<'SuiteConcluded'>, 'choices'> | undefined {
  const { suite, abandoned } = state.attempts[attempt - 1] ?? {};
  const nothing = { certified: [], target: state.start.settings.targetTests, independentJudge: 'contradicts' } as const;
  if (abandoned) return { ...nothing, certified: [], ending: abandoned.ending };
  if (hasGivenUp(state, callName(attempt))) return { ...nothing, certified: [], ending: 'crashed' };
  // If no program was fit to check the reference, the run says nothing about it.
  if (
    !suite ||
    suite.attempt !== state.suite?.attempt ||
    (!trust.confirmed && !state.arbiter && suite.tests.length >= suite.target)
  )
    return undefined;
  const isContested = [...trust.standing.values()].includes('unsettled');
  const independentJudge = trust.discredited ? 'contradicts' : isContested ? 'partly-agrees' : 'agrees';
  return { ending: 'built', certified: trust.certified.map(({ id }) => id), target: trust.target, independentJudge };
}

export function concludeSuites(state: RunState, trust: Trust): Step[] {
  if (state.start.learning === 'frozen') return [];
  return Array.from({ length: attemptsBegun(state) }, (_, index) => index + 1).flatMap((attempt) => {
    const facts = factsOf(state, trust, attempt);
    const choices = [familyId(attempt), adviceId(attempt)].filter((id) => state.items[id]);
    return facts
      ? record(state, `suite-${attempt}/concluded`, { type: 'SuiteConcluded', data: { ...facts, choices } })
      : [];
  });
}

/** The ρ ≥ τ gate. A suite that falls short, or whose inputs the Solver calls invalid, gives way to another attempt's. */
export function retryingSuite(state: RunState, trust: Trust): Step[] {
  const { suite } = state;
  if (!suite || !canRetrySuite(state)) return [];
  const isDecided = trust.confirmed || state.arbiter !== undefined || fallsShort(state, suite);
  const hasComplaint = complaints(state).some(({ attempts }) => attempts === attemptsBegun(state));
  if (!hasComplaint && (trust.accepted || !isDecided)) return [];
  return inOrder(
    () => concludeSuites(state, trust),
    () => beginAttempt(state, attemptsBegun(state) + 1),
  );
}
