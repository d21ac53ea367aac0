import { describe, expect, test } from 'vitest';
import { cpp, hackedSolve, kadane, patch, rewrite } from '../support/script.ts';
import { bothDrafts, callsOf, hiddenTests, named, never, replyingBy, sly, withSet, zeroStart } from './support.ts';

test('eval scores a set, learns nothing, and report, compare and the exports tell the same', async () => {
  const problems = [
    named('patched', { rating: 2000, tags: ['dp', 'greedy'] }),
    named('sly', { title: '=HYPERLINK("x"), <b>|' }),
    named('invalid', { tests: [...hiddenTests, { name: '<img src=x>|', input: '0\n', output: '0\n' }] }),
    named('untested', { tests: [] }),
    named('dialogue', { interactive: true }),
  ];
  const { json, text, read, endpoint } = await withSet(
    replyingBy({ patched: hackedSolve, sly: bothDrafts(sly) }),
    problems,
  );
  const untrained = (await json('networks')).json.digest;
  const prices = ['--price-in', '2', '--price-out', '2'];
  const full = await json('eval', 'set.jsonl', '--name', 'full', '-o', 'out/full.csv', '-o', 'full.md', ...prices);
  expect(full.exitCode).toBe(0);
  const calls = endpoint.requests.length;
  expect(full.json).toMatchObject({
    status: 'finished',
    problems: 3,
    leftOut: 2,
    passAt1: 1 / 3,
    interval: [expect.closeTo(0.0615, 4), expect.closeTo(0.7923, 4)],
    calls,
    tokens: { prompt: endpoint.requests.reduce((sum, { prompt }) => sum + Math.ceil(prompt.length / 4), 0) },
    cost: expect.closeTo((2 * (full.json.tokens.prompt + full.json.tokens.completion)) / 1e6, 9),
    scores: { checked: { count: 2, of: 3 }, ofWholeSet: { count: 1, of: 5 } },
    againstPlain: { first: { count: 0, of: 3 }, onlySecond: 1 },
    byTag: [
      { name: 'dp', strict: { count: 1, of: 3 } },
      { name: 'greedy', strict: { count: 1, of: 1 } },
    ],
    byRating: [
      { name: '1200–1599', strict: { count: 0, of: 2 }, checked: { count: 1 } },
      { name: '2000–2399', strict: { count: 1, of: 1 } },
    ],
    failures: { byVerdict: { WA: 2 } },
    repairs: { byDiagnosis: { 'missing-edge-case': 1 }, patchesRegressed: { count: 0, of: 1 } },
    lists: { differing: ['invalid'], falselyVerified: ['sly'], trainedOn: [] },
  });
  expect(full.stderr).toMatch(/note: Left out, since it is interactive.*dialogue/);
  expect(callsOf(endpoint.requests).join()).not.toMatch(/untested|dialogue/);
  expect(endpoint.requests.map(({ prompt }) => prompt).join()).not.toContain('1\n4242');
  expect((await json('networks')).json.digest).toBe(untrained);

  const again = await json('report', 'full', '-o', 'full.jsonl');
  expect({ ...again.json, output: [] }).toEqual({ ...full.json, output: [] });
  expect(
    read('full.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual(full.json.results);
  expect(read('out/full.csv')).toContain(`\nsly,"'=HYPERLINK(""x""), <b>|",dp,1200,scored,`);
  expect(read('full.md')).toContain('| strict | 33.3% (1 of 3) | 6.1% to 79.2% |');
  expect(read('full.md')).toContain('\\<img src=x\\>\\| breaks the statement');
  expect((await text('report', 'last')).stdout).toMatch(/Verified, though a valid hidden test fails\n.*\n +sly .*4243/);

  expect((await json('eval', 'set.jsonl', '--single-pass', '--name', 'single')).json.passAt1).toBe(0);
  expect(callsOf(endpoint.requests.slice(calls))).toEqual(
    ['invalid', 'patched', 'sly'].map((id) => `${id} plain-draft`),
  );
  expect((await json('compare', 'single', 'full')).json).toMatchObject({
    changes: expect.arrayContaining([{ setting: 'loop.singlePass', first: 'true', second: 'false' }]),
    strict: { both: 0, onlyFirst: 0, onlySecond: 1, neither: 2, difference: 1 / 3, pValue: 1 },
    checked: { onlySecond: 2, pValue: expect.closeTo(0.5) },
  });
  expect((await text('compare', 'single', 'full', '--markdown')).stdout).toMatch(/^\| patched \| WA \| AC \|/m);
  expect((await json('report')).json.batches).toMatchObject([{ name: 'full' }, { name: 'single' }]);
  expect(await json('log', 'verify')).toMatchObject({ exitCode: 0 });
});

describe('an ablation of the loop', () => {
  const breaking = patch('printf("%lld\\n"', 'printf("-%lld\\n"');

  test('--no-patches offers rewrites alone, and a refused patch counts as a regression', async () => {
    const wrong = { ...bothDrafts(zeroStart), repair: [breaking, rewrite(kadane()), breaking, rewrite(kadane())] };
    const { json, endpoint, events } = await withSet(replyingBy({ a: wrong }), [named('a')]);
    const patched = await json('eval', 'set.jsonl', '--hack-rounds', '0', '--tau', '0.6');
    expect(patched.json).toMatchObject({
      passAt1: 1,
      repairs: { patchesRegressed: { count: 1, of: 1 }, rewritesRegressed: { count: 0, of: 1 } },
    });
    const rewritten = await json('eval', 'set.jsonl', '--hack-rounds', '0', '--no-patches');
    expect(rewritten.json).toMatchObject({ passAt1: 1, repairs: { patchesRegressed: { of: 0 } } });
    expect(callsOf(endpoint.requests)).not.toContain('a analysis');
    expect(events('RunStarted').map(({ data }) => data.settings.tau)).toEqual([0.6, 0.9]);
  });

  test('--problem-tokens scores the best program so far', async () => {
    const { json } = await withSet(replyingBy(), [named('a')]);
    expect(await json('eval', 'set.jsonl', '--problem-tokens', '100')).toMatchObject({
      exitCode: 0,
      json: { passAt1: 1, calls: 2, lists: { cutShort: ['a'] } },
    });
  });
});

test('a contest ends at the bell, and records its times as rating reads them', async () => {
  const person = (handle: string, solved: number) => ({
    party: { members: [{ handle }], participantType: 'CONTESTANT' },
    problemResults: [0, 1, 2].map((index) => ({
      points: Number(index < solved),
      rejectedAttemptCount: 0,
      bestSubmissionTimeSeconds: 60,
    })),
  });
  const standings = {
    contest: { id: 7, name: 'Round', type: 'ICPC', phase: 'FINISHED', durationSeconds: 7200 },
    problems: ['A', 'B', 'C'].map((index) => ({ index })),
    rows: [person('ahead', 3), person('behind', 0)],
  };
  const changes = Object.entries({ ahead: 2000, behind: 1000 }).map(([handle, oldRating]) => ({
    contestId: 7,
    handle,
    oldRating,
  }));
  const { json, read } = await withSet(
    replyingBy({ B: { 'plain-draft': cpp(zeroStart) }, '8_A': { 'plain-draft': never } }),
    ['7_A', 'B'].map((id) => named(id)),
    {
      'standings.json': JSON.stringify(standings),
      'changes.json': JSON.stringify(changes),
      'stalled.json': JSON.stringify(named('8_A')),
    },
  );
  expect(await json('eval', 'stalled.json', '--single-pass', '--contest', '0.001')).toMatchObject({
    exitCode: 0,
    json: { lists: { cutShort: ['8_A'] }, rounds: [{ contestId: 8, problems: [{ solvedAtSeconds: null }] }] },
  });

  const round = ['--contest', '120', '--round', '7', '-o', 'results.json'];
  const { results } = (await json('eval', 'set.jsonl', '--single-pass', ...round)).json;
  const problems = [
    { index: 'A', solvedAtSeconds: Math.ceil(results[0].seconds), wrongAttempts: 0 },
    { index: 'B', solvedAtSeconds: null, wrongAttempts: 0 },
  ];
  expect(JSON.parse(read('results.json'))).toEqual([{ contestId: 7, problems }]);
  expect((await json('rating', 'standings.json', 'changes.json', 'results.json')).json).toMatchObject({
    rating: expect.closeTo(1500, 3),
    contests: [{ solved: 1, rank: 2 }],
  });
});

test('diagnose crosses accept and reject with the official verdicts', async () => {
  const submitted = (name: string, verdict: string, text: string) => ({
    name,
    verdict,
    source: { language: 'cpp17', text },
  });
  const faulty = (fault: string) => kadane({ finish: fault });
  const submissions = [
    submitted('right', 'AC', kadane()),
    submitted('lucky', 'AC', zeroStart),
    submitted('blatant', 'WA', faulty('best++;')),
    submitted('narrow', 'WA', faulty('if (n > 1 && best < 0) best = 0;')),
    submitted('hackable', 'WA', faulty('if (a[0] == 77 * 101) best++;')),
    submitted('sly', 'WA', sly),
    submitted('foreign', 'AC', '#include <windows.h>\nint main() {}'),
  ];
  const { json } = await withSet(replyingBy(), [named('a', { submissions }), named('bare')]);
  const { exitCode, json: report } = await json('diagnose', 'set.jsonl', '--submissions', '4');
  expect([exitCode, report.leftOut, report.passAt1]).toEqual([0, 1, null]);
  expect(report.diagnostics).toMatchObject({
    stages: [
      { stage: 'samples', detected: { count: 1, of: 4 }, preserved: { count: 2, of: 2 } },
      { stage: 'oracle', detected: { count: 2 }, preserved: { count: 1 } },
      { stage: 'hacker', detected: { count: 3 }, preserved: { count: 1 } },
    ],
    strongerTests: { count: 1, of: 1 },
    rejected: [{ program: 'lucky', borneOut: true }],
    missed: [{ program: 'sly' }],
  });
});

test.each([
  [['-'], /cannot come from a pipe/],
  [['bad.jsonl'], /bad\.jsonl.*2[^]*--skip-bad/],
  [['problem.json'], /no hidden tests/],
  [['set.jsonl', '-o', 'set.jsonl'], /overwrite/],
  [['set.jsonl', '-o', 'results.xlsx'], /\.csv/],
  [['set.jsonl', '--networks', 'nobody'], /No networks are named/],
  [['set.jsonl', '--contest', '120'], /names no round/],
  [['set.jsonl', '--max-cost', '1'], /--price-in/],
])('eval %j exits 2, and starts nothing', async (args, message) => {
  const bad = `${JSON.stringify(named('a'))}\n{"statement": 5}\n`;
  const { text, endpoint, events } = await withSet(replyingBy(), [named('a')], { 'bad.jsonl': bad });
  const { exitCode, stderr } = await text('eval', ...args);
  expect([exitCode, endpoint.requests.length, events('BatchStarted').length]).toEqual([2, 0, 0]);
  expect(stderr).toMatch(message);
});
