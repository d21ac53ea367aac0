import { describe, expect, test } from 'vitest';
import { inSolvingOrder } from '../../src/actors/solver/write-draft.ts';
import { start } from '../../src/events/log.ts';
import { Role } from '../../src/events/schemas/common.ts';
import {
  analysis,
  bestStretch,
  cleanSolve,
  cpp,
  draft,
  hackedSolve,
  hiddenFault,
  kadane,
  patch,
  plan,
  repair,
  rewrite,
} from '../support/script.ts';
import { solveWith } from '../support/solving.ts';

const ignoresLosses = kadane({ start: '0' });
const bothIgnoreLosses = { ...cleanSolve, 'plain-draft': cpp(`${ignoresLosses}// plain`), draft: draft(ignoresLosses) };
const noHacking = { settings: { hackRounds: 0 } };

describe('a clean solve', () => {
  test('is verified with few calls and short prompts', async () => {
    const { result, purposes, program } = await solveWith(cleanSolve);
    expect(result).toMatchObject({
      status: 'verified',
      calls: 5,
      sequentialCalls: 3,
      repairs: 0,
      hacks: 0,
      tests: { passed: 53, total: 53, certified: 50 },
    });
    expect(purposes.toSorted()).toEqual(['analysis', 'draft', 'plain-draft', 'plan', 'reference']);
    expect(result.promptCharacters).toBeLessThan(60_000);
    expect(program).toBe(kadane());
  });

  test("takes a plan's tags under their other usual names", async () => {
    const worded = plan().replace('[dp]', '[Dynamic Programming, graph, cleverness]');
    const { events } = await solveWith({ ...cleanSolve, plan: worded }, noHacking);
    expect(events('PlanMade')).toMatchObject([{ tags: ['dp', 'graphs'] }]);
  });

  test('logs an outcome with raw facts for every role', async () => {
    const { events } = await solveWith({ ...cleanSolve, 'plain-draft': cpp(ignoresLosses) });
    expect(events('PlanConcluded')).toMatchObject([{ solved: true, plainDraftWon: false, predictedTags: ['dp'] }]);
    const [{ withSkills, plain, picked }] = events('DraftsCompared');
    expect(withSkills).toEqual({ passed: 53, total: 53 });
    expect(plain.passed).toBeLessThan(53);
    expect(picked).toEqual([events('SkillsRouted')[0].draws[0].id]);
    expect(events('SuiteConcluded')).toMatchObject([{ ending: 'built', target: 50, independentJudge: 'agrees' }]);
    expect(events('HackRoundSurvived')[0].routes.map(({ route }) => route)).toEqual(['semantic', 'stress']);
    expect(events('AnalysisLearned')).toMatchObject([{ blocks: ['scan once'], skills: picked }]);
  });

  test('may be won by the plain draft, without a repair', async () => {
    const { result, events } = await solveWith({ ...cleanSolve, draft: draft(ignoresLosses) });
    expect(result).toMatchObject({ status: 'verified', program: { id: 'plain' }, repairs: 0 });
    expect(events('PlanConcluded')).toMatchObject([{ solved: false, plainDraftWon: true }]);
  });

  test('pays for no second analysis when only its data is missing', async () => {
    const { result } = await solveWith({ ...cleanSolve, analysis: analysis().replace(/```yaml[^]*?```\n/, '') });
    expect(result).toMatchObject({ status: 'verified', calls: 5 });
  });

  test('is not upset by a function named execute', async () => {
    const program = `void execute() {}\nint system_of_equations;\n${kadane({ finish: 'execute();' })}`;
    expect(await solveWith({ ...cleanSolve, draft: draft(program) })).toMatchObject({
      program,
      result: { status: 'verified' },
    });
  });
});

describe('a hack', () => {
  test('is stored with its answer, so the repaired program wins and the broken one does not return', async () => {
    const { result, program, events, home, prompts } = await solveWith(hackedSolve);
    expect(result).toMatchObject({ status: 'verified', hacks: 1, repairs: 1, program: { id: 'repair-1' } });
    expect(program).not.toContain(hiddenFault);
    const [{ test: hack, verdict, route }] = events('HackConfirmed');
    expect([verdict, route, home.blobs.read(hack.input), home.blobs.read(hack.answer!.text)]).toEqual([
      'WA',
      'semantic',
      '1\n7777\n',
      '7777\n',
    ]);
    expect(prompts('repair')[0]).toContain('7778');
    expect(events('ContrastCompleted')).toMatchObject([{ test: hack.id, failureClass: 'missing-edge-case' }]);
  });

  test('changes all four networks, through one lesson each', async () => {
    // A limit stops the run just before the analyst's call, and another just after the broadcast.
    const { state, team, events } = await solveWith(hackedSolve, {}, { budget: { maxTokens: 440 } });
    const before = team.digests()!;
    await team.resume({ run: state.run, before: start }, { budget: { maxTokens: 550 } });
    const after = team.digests()!;
    const lessons = [
      'PlanPenalised',
      'ContrastOpened',
      'GeneratorHintLearned',
      'RouteRewarded',
      'RunFinished',
    ] as const;
    expect(lessons.map((type) => events(type).length)).toEqual([1, 1, 1, 1, 0]);
    for (const role of Role.options) expect(after[role], role).not.toBe(before[role]);
  });

  test('needs a valid input', async () => {
    const { result, events } = await solveWith({ ...hackedSolve, analysis: analysis('2\\n7777 5000000000\\n') });
    expect(result).toMatchObject({ status: 'verified', hacks: 0 });
    expect(events('AttacksRun').at(-1)?.routes).toMatchObject([{ route: 'semantic', generated: 60, valid: 0 }]);
  });

  test('leaves its repair unverified when no round is left', async () => {
    const { result } = await solveWith(hackedSolve, { settings: { hackRounds: 1 } });
    expect(result).toMatchObject({
      status: 'unverified',
      program: { id: 'repair-1' },
      reasons: ['It has not survived a Hacker round.'],
    });
  });

  test('is never made of a sanitizer report alone, which earns one repair', async () => {
    const harmless = 'volatile int wraps = a[0]; wraps = wraps * 1000;';
    const script = { ...hackedSolve, draft: draft(kadane({ finish: harmless })) };
    const open = await solveWith(script, { settings: { repairs: 0 } });
    expect(open.result).toMatchObject({ status: 'unverified', hacks: 0 });
    expect(open.result.reasons[0]).toMatch(/^Open sanitizer report.*signed integer overflow/);
    expect((await solveWith({ ...script, repair: patch(harmless, '') })).result).toMatchObject({
      status: 'verified',
      hacks: 0,
      repairs: 1,
    });
  });

  test('is sought where two programs differ on an input too large for the reference', async () => {
    const script = { ...cleanSolve, draft: draft(kadane({ finish: 'if (n > 100000) best++;' })) };
    const { result } = await solveWith(script, { settings: { repairs: 0 } });
    expect(result.status).toBe('unverified');
    expect(result.reasons[0]).toMatch(/^Open disagreement/);
  });

  describe('a disagreement is settled by repairing', () => {
    const fault = 'if (n > 100000) best++;';
    const [faulty, mend] = [kadane({ finish: fault }), patch(fault, '')];

    test('the attacked program, with no round spent on the other', async () => {
      const { result } = await solveWith({ ...cleanSolve, draft: draft(faulty), repair: mend });
      expect(result).toMatchObject({ status: 'verified', repairs: 1, calls: 7 });
    });

    test('the other, if the attacked one is found right', async () => {
      const script = { ...cleanSolve, 'plain-draft': cpp(faulty), repair: [repair('other-program'), mend] };
      expect((await solveWith(script)).result).toMatchObject({ status: 'verified', repairs: 2, calls: 8 });
    });

    test('and never by the claim that the other is wrong', async () => {
      const { result } = await solveWith({ ...cleanSolve, draft: draft(faulty), repair: repair('other-program') });
      expect(result.status).toBe('unverified');
    });
  });
});

describe('repairs', () => {
  test('mend an overflow that both drafts share', async () => {
    const overflows = kadane({ type: 'int' });
    const { result, program } = await solveWith({
      ...cleanSolve,
      'plain-draft': cpp(`${overflows}// plain`),
      draft: draft(overflows),
      repair: rewrite(kadane()),
    });
    expect([result.status, program]).toEqual(['verified', kadane()]);
  });

  test('see a shrunk input', async () => {
    const { prompts, result } = await solveWith(
      { ...bothIgnoreLosses, repair: patch('best = 0;', 'best = -2000000000;') },
      noHacking,
    );
    expect(prompts('repair')[0]).toContain('Input:\n```\n1\n-1\n```\n\nExpected output:\n```\n-1\n```');
    expect(result.tests.passed).toBe(result.tests.total);
  });

  test("see the sanitizers' report on it", async () => {
    const overruns = ignoresLosses.replace('printf(', 'volatile int sizes[2] = {}; sizes[0] = sizes[n + 1]; printf(');
    const script = { ...cleanSolve, 'plain-draft': cpp(overruns), draft: draft(overruns), repair: rewrite(kadane()) };
    const { prompts } = await solveWith(script, noHacking);
    expect(prompts('repair')[0]).toMatch(/The sanitizers report:\n```\n.*index 2 out of bounds/);
  });

  test('are refused if they break a test, and two refusals force a rewrite', async () => {
    const replies = [patch('best = 0;', 'best = 1000;'), patch('best = 0;', 'best = 2000;'), rewrite(kadane())];
    const { events, prompts, program } = await solveWith({ ...bothIgnoreLosses, repair: replies }, noHacking);
    expect(events('RepairJudged').map(({ kept }) => kept)).toEqual([false, false, true]);
    expect(events('RepairProposed').map(({ parent }) => parent)).toEqual(['draft-1', 'draft-1', 'draft-1']);
    expect(prompts('repair').map((prompt) => prompt.includes('<<<<<<< SEARCH'))).toEqual([true, true, false]);
    expect(program).toBe(kadane());
  });

  test('are asked for again with the block that failed, and then as a whole program', async () => {
    const lost = patch('int ans = 0;', 'int ans = 1;');
    const { prompts, result } = await solveWith(
      { ...bothIgnoreLosses, repair: [lost, lost, rewrite(kadane())] },
      noHacking,
    );
    expect(prompts('repair')[1]).toMatch(/could not be used:[^]*block 1/i);
    expect(prompts('repair')[2]).toContain('send no patch, but the whole program');
    expect(result).toMatchObject({ repairs: 1, program: { id: 'repair-1' } });
  });

  test.each([
    ['two of them pass no new test', [patch('best = 0;', 'best = 0 + 0;'), patch('best = 0 + 0;', 'best = 0 * 0;')]],
    ['one calls the flaw global', [repair('replan')]],
  ])('give way to a new plan when %s', async (_, replies) => {
    const { result, prompts } = await solveWith(
      { ...bothIgnoreLosses, repair: replies, draft: [draft(ignoresLosses), draft(kadane())] },
      noHacking,
    );
    expect(result).toMatchObject({ repairs: replies.length, program: { id: 'draft-2' } });
    expect(prompts('plan')[1]).toMatch(/still fails: WA[^]*It is off here/);
  });

  test('end after eight, with the best program and not the last', async () => {
    let count = 0;
    const worse = () => rewrite(kadane({ start: '0', finish: `if (n != 5) best = ${++count};` }));
    const { result } = await solveWith({ ...bothIgnoreLosses, repair: worse }, { settings: { replans: 0 } });
    expect(result).toMatchObject({ status: 'failed', repairs: 8, program: { id: 'draft-1' } });
  });

  test('see the compiler’s message', async () => {
    const broken = kadane({ finish: 'undeclared++;' });
    const { prompts, result } = await solveWith({
      ...cleanSolve,
      'plain-draft': cpp(broken),
      draft: draft(broken),
      repair: patch('undeclared++;', ''),
    });
    expect(prompts('repair')[0]).toMatch(/does not compile[^]*undeclared/);
    expect(result.status).toBe('verified');
  });

  test("hold a program to the problem's own time limit", async () => {
    const slow = `#include <ctime>\n${kadane({ finish: 'while (n == 5 && clock() < 1.2 * CLOCKS_PER_SEC) {}' })}`;
    const request = { problem: { ...bestStretch, timeLimitMs: 500 }, settings: { repairs: 0 } };
    const { result } = await solveWith({ ...cleanSolve, 'plain-draft': cpp(slow), draft: draft(slow) }, request);
    expect(result.status).toBe('failed');
    expect(result.reasons[0]).toMatch(/^TLE on test/);
  });
});

describe('a plan', () => {
  const tooNarrow = plan({ inputSpec: '[{ ints: { n: [1, 3] } }, { array: { length: n, values: [-9, 9] } }]' });

  test('is asked for again if its spec rejects a sample', async () => {
    const { prompts, result } = await solveWith({ ...cleanSolve, plan: [tooNarrow, plan()] }, noHacking);
    expect(prompts('plan')[1]).toContain('rejects sample 1');
    expect(result).toMatchObject({ calls: 5, sequentialCalls: 3, tests: { certified: 50 } });
  });

  test('orders its subproblems, and leaves out a cycle', () => {
    const needs = { c: ['a', 'b'], b: ['a'], a: [], x: ['y'], y: ['x'] };
    const subproblems = Object.entries(needs).map(([id, of]) => ({ id, goal: id, needs: of }));
    expect(inSolvingOrder(subproblems).map(({ id }) => id)).toEqual(['a', 'b', 'c']);
  });
});
