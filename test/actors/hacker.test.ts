import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { runAttacks } from '../../src/actors/hacker/run-attacks.ts';
import { storeCode } from '../../src/actors/testing/stored-tests.ts';
import { Home } from '../../src/events/home.ts';
import { Judge } from '../../src/judge/judge.ts';
import { tempFolder } from '../support/folders.ts';
import {
  bestStretch,
  bruteForce,
  cleanSolve,
  cpp,
  draft,
  fence,
  hackedSolve,
  hiddenFault,
  kadane,
  plan,
  spec,
} from '../support/script.ts';
import { solveWith } from '../support/solving.ts';

const printing = (input: string) => `#include <cstdio>\nint main() { printf("${input}"); }`;
const [harmless, breaking, invalid] = ['1\\n5\\n', '2\\n7777 -1\\n', '2\\n7777\\n'].map(printing);

/** One stage of a round on the program, against the brute force. */
async function attack(program: string, analyst?: { order: string[]; generators: Record<string, string> }) {
  const { blobs } = new Home(tempFolder());
  const judge = await Judge.open();
  onTestFinished(() => judge.close());
  const generators = await Promise.all(
    Object.entries(analyst?.generators ?? {}).map(async ([route, text]) => ({
      route,
      code: await storeCode(text, blobs),
      cause: `the ${route} aim`,
    })),
  );
  const task = runAttacks.task.parse({
    round: 'round-1',
    program: 'given',
    code: await storeCode(program, blobs),
    ground: {
      problem: await blobs.put(JSON.stringify(bestStretch)),
      spec: await blobs.put(JSON.stringify(parse(spec))),
      reference: { code: await storeCode(bruteForce(), blobs), by: 'given' },
    },
    seed: 1,
    seconds: 200,
    exhaustTime: false,
    analyst: analyst && { order: analyst.order, plan: { generators, hashes: [] } },
  });
  const { data } = await runAttacks.perform(task, { blobs, judge });
  return { ...data, input: data.finding && blobs.read(data.finding.test.input) };
}

describe('the cascade', () => {
  const faulty = kadane({ finish: hiddenFault });

  test.each([[['semantic', 'stress', 'antihash']], [['antihash', 'stress', 'semantic']]])(
    'in the order %j stops at the first route that breaks the program',
    async (order) => {
      const { finding, routes, input } = await attack(faulty, {
        order,
        generators: { semantic: breaking, stress: breaking, antihash: breaking },
      });
      expect(finding).toMatchObject({ route: order[0], verdict: 'WA', cause: `the ${order[0]} aim` });
      expect(routes.map(({ route }) => route)).toEqual([order[0]]);
      expect(input).toBe('1\n7777\n');
    },
  );

  test('goes on past a generator that does not compile and one whose inputs are invalid, and counts both', async () => {
    const { finding, routes } = await attack(faulty, {
      order: ['semantic', 'stress', 'antihash'],
      generators: { semantic: 'int main( {', stress: invalid, antihash: breaking },
    });
    expect(finding?.route).toBe('antihash');
    expect(routes).toMatchObject([
      { route: 'semantic', failedCompiles: 1, generated: 0 },
      { route: 'stress', failedCompiles: 0, generated: 6, valid: 0 },
      { route: 'antihash', failedCompiles: 0 },
    ]);
  });

  test('shrinks a break of a program with a random seed only to where it still fails every time', async () => {
    const moody = kadane({ finish: 'if (n >= 6 || random_device()() % 2) best++;' });
    const generators = { semantic: printing('9\\n1 2 3 4 5 6 7 8 9\\n') };
    const { input } = await attack(`#include <random>\nusing std::random_device;\n${moody}`, {
      order: ['semantic'],
      generators,
    });
    expect(Number.parseInt(input)).toBe(6);
  });

  test('takes a generator that crashes for one that gives invalid inputs', async () => {
    const { finding, routes } = await attack(faulty, {
      order: ['stress', 'antihash'],
      generators: { stress: 'int main() { return 1; }', antihash: harmless },
    });
    expect(finding).toBeUndefined();
    expect(routes).toMatchObject([
      { generated: 6, valid: 0 },
      { generated: 4, valid: 4 },
    ]);
  });
});

describe('the attacks that need no model', () => {
  test('enlarge a scout that is slow, and so break a program that is quadratic on one pattern alone', async () => {
    const slowIfFalling = `int falls = 0;
      for (int i = 1; i < n; i++) falls += a[i] < a[i - 1];
      if (falls == n - 1) for (volatile long long step = 0; step < 1LL * n * n / 5; step = step + 1);`;
    const { finding } = await attack(kadane({ finish: slowIfFalling }));
    expect(finding).toMatchObject({ verdict: 'TLE', attack: 'worst case', route: 'stress' });
  });

  test('keep a sanitizer report as a lead, shrunk, while the normal build is right', async () => {
    const { finding, leads } = await attack(kadane({ finish: 'volatile int unused = a[0] * 3;' }));
    expect(finding).toBeUndefined();
    expect(leads).toEqual([
      {
        kind: 'sanitizer',
        input: expect.stringMatching(/^1\n-?1000000000\n$/),
        report: expect.stringContaining('signed integer overflow'),
      },
    ]);
  });

  test('make a hack of a report once it is shrunk to where the reference can answer', async () => {
    // The fault shows from 1,500 values on, at one length in 64. The brute force declines more than 2,000, as every large input has.
    const overflowing =
      'volatile int weight = 0; for (int i = 0; i < n; i++) weight += a[i] == 1000000000 ? 1431656 : 0; if (weight < 0) best = 0;';
    const { finding, input } = await attack(kadane({ finish: `if (n % 64 == 0) { ${overflowing} }` }));
    expect(finding).toMatchObject({
      verdict: 'WA',
      attack: 'sanitizer',
      cause: expect.stringContaining('signed integer overflow'),
    });
    expect(Number.parseInt(input)).toBeLessThanOrEqual(2000);
  });
});

describe('a round', () => {
  test('with a break rewards its route once, with the facts of both stages', async () => {
    const { events } = await solveWith(hackedSolve);
    const [hack] = events('HackConfirmed');
    const stages = events('AttacksRun').filter(({ round }) => round === hack.round);
    const valid = stages
      .flatMap(({ routes }) => routes)
      .filter(({ route }) => route === 'semantic')
      .reduce((sum, facts) => sum + facts.valid, 0);
    const [rewarded, ...again] = events('RouteRewarded');
    expect(again).toEqual([]);
    expect(stages.map(({ stage }) => stage)).toEqual(['model-free', 'analyst']);
    expect(rewarded.routes).toMatchObject([
      { route: 'semantic', valid, generated: valid, breaks: [{ test: hack.test.id, verdict: 'WA' }] },
      { route: 'stress', breaks: [] },
    ]);
    expect(events('HackRoundSurvived').map(({ order }) => order)).toEqual(['round-2/order']);
  });

  test('that breaks the program without the model makes no call to the analyst', async () => {
    const program = kadane({ finish: 'if (n > 15000 && n < 30000) return 3;' });
    const script = { ...cleanSolve, 'plain-draft': cpp(kadane({ start: '0' })), draft: draft(program) };
    const { purposes, events } = await solveWith(script, { settings: { repairs: 0 } });
    expect(events('HackConfirmed')).toMatchObject([{ verdict: 'RE', route: 'stress' }]);
    expect(purposes).not.toContain('analysis');
  });
});

test.each([
  ['in digits', '{ base: 911382323, modulus: 2305843009213693951 }'],
  ['as expressions', '{ base: "911_382_323", modulus: "2^61 - 1" }'],
])('a hash that only the analyst can read, given %s, is made to collide', async (_, hash) => {
  const comparing = (test: string) => `#include <cstdio>
    #include <cstdlib>
    #include <cstring>
    char a[101], b[101];
    long long print(char* s) {
      long long value = 0, factor = atoll("911382323"), limit = atoll("2305843009213693951");
      for (; *s; s++) value = ((__int128)value * factor + *s) % limit;
      return value;
    }
    int main() { scanf("%s %s", a, b); puts(${test} ? "YES" : "NO"); }`;
  const source = (test: string) => ({ language: 'cpp17' as const, text: comparing(test) });
  const word = '{ string: { length: [1, 100], alphabet: a-z } }';
  const { events, home } = await solveWith(
    { plan: plan({ inputSpec: `[${word}, ${word}]` }), analysis: fence('yaml', `hashes: [${hash}]`) },
    {
      goal: 'hack',
      problem: { id: 'same', statement: 'Are the two words equal?', samples: [{ input: 'ab\nab\n', output: 'YES\n' }] },
      given: [{ name: 'hashing.cpp', source: source('print(a) == print(b)') }],
      reference: source('!strcmp(a, b)'),
    },
  );
  const [hack] = events('HackConfirmed');
  expect(events('AttacksRun').map(({ finding }) => finding?.attack)).toEqual([undefined, 'hash collision']);
  expect([hack.route, hack.verdict, home.blobs.read(hack.test.answer!.text)]).toEqual(['antihash', 'WA', 'NO\n']);
});
