import type { Author, Code } from '../../events/schemas/programs.ts';
import type { RunState } from '../../projections/run/state.ts';
import type { Trust } from '../../projections/run/trust.ts';
import { seedOf } from '../../random.ts';
import { consult, inOrder, record, type Step, work } from '../steps.ts';
import { groundWith } from '../testing/ground.ts';
import { reviewAnswers } from './review-answers.ts';
import { writeArbiter } from './write-arbiter.ts';

function reviewing(state: RunState, of: Author, reviewer: { code: Code; by: Author }): Step[] {
  const tests = state.tests
    .filter(({ id, answer }) => answer?.by === of && !state.reviews[id])
    .sort((a, b) => a.size - b.size);
  if (tests.length === 0) return [];
  const ground = { ...groundWith(state, state.suite?.kit), reference: reviewer };
  return work(state, `review-${seedOf(state.suite?.attempt ?? 0, ...tests.map(({ id }) => id))}`, reviewAnswers, {
    ground,
    tests,
  });
}

/** Calls for a second brute force when an answer is disputed. Once there is one, each checks all of the other's answers. */
export function arbitrating(state: RunState, trust: Trust): Step[] {
  const { suite, arbiter } = state;
  if (!suite) return [];
  if (!arbiter) {
    const isDisputed = [...trust.standing.values()].includes('disputed');
    return isDisputed ? consult(state, 'arbiter', writeArbiter, () => ({ ground: groundWith(state, suite.kit) })) : [];
  }
  return inOrder(
    () => reviewing(state, 'reference', { code: arbiter, by: 'arbiter' }),
    () => reviewing(state, 'arbiter', { code: suite.kit.reference, by: 'reference' }),
  );
}

export function retracting(state: RunState, trust: Trust): Step[] {
  const retract = (test: string, reason: string): Step[] =>
    record(state, `test-${test}/retracted`, { type: 'TestRetracted', data: { test, reason } });
  const refuted = state.tests.filter(
    ({ id, answer }) => answer?.by === 'reference' && trust.standing.get(id) === 'refuted',
  );
  return [
    ...refuted.flatMap(({ id }) =>
      retract(id, 'A second brute force and an independent program agree against the reference.'),
    ),
    ...(state.suite?.invalidHacks ?? []).flatMap((id) => retract(id, 'A stricter validator rejects its input.')),
  ];
}
