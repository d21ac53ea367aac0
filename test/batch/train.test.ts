import { expect, test } from 'vitest';
import { cpp, kadane } from '../support/script.ts';
import { callsOf, jsonLines, named, replyingBy, sly, withSet } from './support.ts';

const quick = ['--hack-rounds', '0'];

test('train learns from hidden tests, stops at a limit, repeats no problem, and names checkpoints', async () => {
  const problems = [named('a', { tags: ['dp', 'fft'] }), named('b'), named('c')];
  const { json, endpoint, events } = await withSet(replyingBy({ a: { 'plain-draft': cpp(sly) } }), problems);
  const train = ['train', 'set.jsonl', ...quick, '--jobs', '1', '--checkpoint', 'mine', '--checkpoint-every', '1'];
  const digestOf = async (...args: string[]) => (await json('networks', ...args)).json.digest;
  const untrained = await digestOf();

  expect(await json(...train, '--limit', '2', '--max-tokens', '100')).toMatchObject({
    exitCode: 4,
    json: { problems: 0 },
  });
  expect(await json('resume', 'last')).toMatchObject({ exitCode: 0, json: { kind: 'train', problems: 2, calls: 8 } });
  const afterTwo = await digestOf();
  // The run's own tests pass both drafts of "a". Only the hidden ones tell them apart.
  expect(events('DraftsCompared')[0]!.data).toMatchObject({
    withSkills: { passed: 4, total: 4 },
    plain: { passed: 3, total: 4 },
  });
  expect(events('PlanConcluded')[0]!.data.trueTags).toEqual(['dp', 'fft']);

  expect(await json(...train, '--reward', 'absolute')).toMatchObject({
    exitCode: 0,
    json: { problems: 1, leftOut: 2 },
  });
  expect(events('LearningConfigured').map(({ data }) => data.rewards.baselineWeight)).toEqual([1, 0]);
  expect(await json(...train)).toMatchObject({ exitCode: 0, json: { problems: 0, leftOut: 3 } });
  const calls = callsOf(endpoint.requests);
  expect([calls.length, new Set(calls).size]).toEqual([12, 12]);

  const named3 = await Promise.all(['mine-1', 'mine-2', 'mine-3'].map((name) => digestOf('--networks', name)));
  expect(new Set([untrained, ...named3]).size).toBe(4);
  expect([named3[1], named3[2]]).toEqual([afterTwo, await digestOf('--networks', 'mine')]);
});

test('where train writes no right program, an accepted submission grows the graph', async () => {
  const submissions = [{ verdict: 'AC', source: { language: 'cpp17', text: kadane() } }];
  const problems = [named('given', { submissions, editorial: 'Scan once.' }), named('bare')];
  const { json, events } = await withSet(() => 'I do not know.', problems);
  expect((await json('train', 'set.jsonl')).json).toMatchObject({ problems: 2, failures: { byVerdict: { none: 2 } } });
  expect((await json('train', 'set.jsonl', '--again')).json.problems).toBe(2);
  expect(events('ProblemStudied').map(({ data }) => data)).toMatchObject([
    { problemId: 'given', analysis: 'Scan once.' },
  ]);
});

test('eval chooses with the networks that it is told to, and flags what they learned from', async () => {
  const other = { id: 'other', statement: 'Count the islands on a map of land and water.', tags: ['dfs and similar'] };
  const { json, events } = await withSet(replyingBy(), [named('a')], {
    'early.jsonl': jsonLines(other),
    'copy.jsonl': jsonLines(named('copy')),
  });
  const study = (set: string, name: string) => json('train', set, '--warm-start', '--checkpoint', name);
  /** Goes as far as the Planner's and the Solver's choices. */
  const evaluate = async (...args: string[]) => {
    const { json: report } = await json('eval', 'set.jsonl', ...quick, '--problem-tokens', '100', ...args);
    const choices = events('ItemsChosen', 'SkillsRouted').filter(({ run }) => run === report.results[0].run);
    const [planner, solver] = ['plan-1/advice', 'draft-1/skills'].map((name) => choices.find(({ id }) => id === name)!);
    return { report, trainedOn: report.results[0].trainedOn, used: [planner!.data.networks, solver!.data.networks] };
  };
  await study('early.jsonl', 'early');

  // What the home learns between a stop and its resumption does not reach the evaluation.
  const { json: stopped } = await json(
    'eval',
    'set.jsonl',
    ...quick,
    '--problem-tokens',
    '100',
    '--max-minutes',
    '1e-9',
  );
  await study('copy.jsonl', 'late');
  const pinned = await evaluate();
  expect([pinned.report.batch, pinned.trainedOn]).toEqual([stopped.batch, null]);
  expect(events('SkillsRouted')[0]!.data.position).toBe(stopped.frozen.position);

  const late = await evaluate('--networks', 'late', '--trained', 'solver');
  expect(late).toMatchObject({
    trainedOn: 'copy',
    used: ['untrained', 'late'],
    report: { scores: { unseen: { of: 0 } } },
  });
  const early = await evaluate('--networks', 'early');
  expect(early).toMatchObject({ trainedOn: null, used: ['early', 'early'] });
  expect(early.report.frozen.digest).toBe(stopped.frozen.digest);
  await json('eval', 'set.jsonl', '--networks', 'early', '--name', 'open', '--max-minutes', '1e-9');
  await study('copy.jsonl', 'early');
  expect((await json('resume', 'open')).json.error).toContain('has moved to other weights');
  expect(await evaluate('--untrained')).toMatchObject({ trainedOn: null, used: ['untrained', 'untrained'] });
});
