import { expect, test } from 'vitest';
import { policies } from '../../../src/projections/networks/policies.ts';
import { clipped, type Outcome, standardReward } from '../../../src/projections/networks/rewards.ts';
import { passing } from './support.ts';

const plan = (changes: object) => ({
  type: 'PlanConcluded',
  data: { best: passing(10), solved: true, plainDraftWon: false, predictedTags: ['dp', 'math'], ...changes },
});
const drafts = (withSkills: object, plain: object) => ({ type: 'DraftsCompared', data: { withSkills, plain } });
const suite = (ending: string, certified: number, independentJudge = 'agrees') => ({
  type: 'SuiteConcluded',
  data: { ending, certified: Array.from({ length: certified }, String), target: 10, independentJudge },
});
const round = (valid: number, failedCompiles: number, ...verdicts: string[]) => ({
  type: 'RouteRewarded',
  data: { routes: [{ generated: 10, valid, failedCompiles, breaks: verdicts.map((verdict) => ({ verdict })) }] },
});

test.each([
  ['a plan that solved', plan({}), 1],
  ['a plan with no program', plan({ solved: false, best: null }), -1],
  ['a plan that passed some tests', plan({ solved: false, best: passing(3) }), -0.2],
  ['a plan that the plain draft beat', plan({ plainDraftWon: true }), 0.5],
  ['a plan with the true tags', plan({ trueTags: ['math', 'dp'] }), 1],
  ['a plan with half of them', plan({ trueTags: ['dp'] }), 0.75],
  ['a plan with none of them', plan({ trueTags: ['trees'] }), 0.5],
  ['a broken plan', { type: 'PlanPenalised', data: {} }, -0.5],
  ['a draft behind the plain one', drafts(passing(2), passing(9)), -0.7],
  ['drafts without tests', drafts({ passed: 0, total: 0 }, { passed: 0, total: 0 }), undefined],
  ['a crash', suite('crashed', 0), -1],
  ['a failed self-check', suite('failed-self-check', 0), -0.7],
  ['invalid tests', suite('invalid-tests', 0), -0.6],
  ['half a suite', suite('built', 5), 0.45],
  ['a full suite', suite('built', 10), 1],
  ['a partly agreed suite', suite('built', 10, 'partly-agrees'), 0.7],
  ['a contradicted suite', suite('built', 10, 'contradicts'), 0.4],
  ['a round without a break', round(5, 0), 0.1],
  ['a round with two breaks and a failed compile', round(5, 1, 'WA', 'MLE'), 0.1 + 0.24 + 0.14 - 0.1],
  ['a round with nothing valid', round(0, 7), -0.9],
])('the reward of %s', (_, outcome, expected) => {
  expect(clipped(standardReward(outcome as Outcome, policies.default.rewards))).toEqual(
    expected && expect.closeTo(expected, 12),
  );
});
