import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { callsOf, jsonLines, named, never, problemOf, replyingBy, withSet } from './support.ts';

// The single pass is the cheapest run, and the runner treats all alike.
const evaluate = ['eval', 'set.jsonl', '--single-pass'];
const ids = ['a', 'b', 'c', 'd', 'e', 'f'];
const problems = ids.map((id) => named(id));
const eachOnce = ids.map((id) => `${id} plain-draft`);
const waitFor = (check: () => void) => vi.waitFor(check, { timeout: 120_000 });
const refusal = (status: number, message: string) => ({ status, body: { error: { message } } });

/** Every call uses 200 tokens, however the prompts are worded. */
function metered() {
  const reply = replyingBy();
  const usage = { prompt_tokens: 150, completion_tokens: 50 };
  return async (request: Parameters<typeof reply>[0]) => ({ content: await reply(request), usage });
}

test('--jobs problems are at work at once, and no more', async () => {
  const reply = replyingBy();
  const held: (() => void)[] = [];
  const { json, events } = await withSet(async (request) => {
    await new Promise<void>((release) => held.push(release) % 3 === 0 && held.forEach((each) => each()));
    return reply(request);
  }, problems);
  expect((await json(...evaluate, '--jobs', '3')).json.problems).toBe(6);
  let atWork = 0;
  const counts = events('RunStarted', 'ProblemScored').map(({ type }) => (atWork += type === 'RunStarted' ? 1 : -1));
  expect(Math.max(...counts)).toBe(3);
});

test('--sample takes the same problems in whatever order the set comes', async () => {
  const { json } = await withSet(replyingBy(), problems, { 'reversed.jsonl': jsonLines(...problems.toReversed()) });
  const taken = async (set: string) =>
    (await json('eval', set, '--single-pass', '--sample', '2')).json.results.map(({ id }: { id: string }) => id);
  const first = await taken('set.jsonl');
  expect(first).toHaveLength(2);
  expect((await taken('reversed.jsonl')).reverse()).toEqual(first);
});

describe('a batch resumes with right totals, and pays for no reply twice', () => {
  test('after a limit, by the same command, even if the set has moved', async () => {
    const { json, endpoint, cwd } = await withSet(metered(), problems);
    const limited = ['--jobs', '1', '--max-tokens', '300'];
    const stopped = await json(...evaluate, ...limited);
    expect(stopped).toMatchObject({
      exitCode: 4,
      json: { problems: 2, pending: 4, stopped: { cause: 'limit' }, remaining: { tokens: 800 } },
    });
    expect(await json('resume', 'last', ...limited)).toMatchObject({ exitCode: 4, json: { calls: 2 } });
    expect(await json('resume', 'last', '--model', 'other')).toMatchObject({
      exitCode: 2,
      json: { error: expect.stringContaining('cannot mix models') },
    });

    renameSync(join(cwd, 'set.jsonl'), join(cwd, 'moved.jsonl'));
    expect(await json('resume', 'last')).toMatchObject({
      exitCode: 2,
      json: { error: expect.stringContaining('set.jsonl') },
    });
    const { exitCode, json: report } = await json('eval', 'moved.jsonl', '--single-pass');
    expect([exitCode, report.batch, report.problems, report.calls]).toEqual([0, stopped.json.batch, 6, 6]);
    expect(await json('resume', report.batch)).toMatchObject({ exitCode: 0, json: { seconds: report.seconds } });
    expect(callsOf(endpoint.requests)).toEqual(eachOnce);
  });

  test.each(['SIGINT', 'SIGKILL'] as const)('after %s', async (signal) => {
    let stalls = true;
    const reply = replyingBy();
    const { json, text, endpoint, events } = await withSet(
      (request) => (stalls && problemOf(request.prompt) === 'b' ? never() : reply(request)),
      problems,
    );
    const running = text(...evaluate, '--jobs', '2');
    await waitFor(() => expect(events('ProblemScored')).toHaveLength(5));
    expect(await json(...evaluate)).toMatchObject({
      exitCode: 2,
      json: { error: expect.stringContaining('at work in another process') },
    });
    running.kill(signal);
    expect((await running).exitCode).toBe(signal === 'SIGINT' ? 4 : undefined);

    stalls = false;
    const { run } = events('RunStarted').find(({ data }) => data.problemId === 'b')!;
    expect(await json('resume', run!)).toMatchObject({ exitCode: 0, json: { problems: 6, passAt1: 1, calls: 6 } });
    expect(callsOf(endpoint.requests)).toEqual([...eachOnce, 'b plain-draft'].sort());
    expect(events('RunStarted')).toHaveLength(6);
  });

  test('after --max-minutes', async () => {
    const { json } = await withSet(never, problems);
    expect(await json(...evaluate, '--max-minutes', '0.01')).toMatchObject({
      exitCode: 4,
      json: { problems: 0, faulted: 0, passAt1: null, stopped: { cause: 'limit' } },
    });
  });
});

describe('a fault is never a wrong answer', () => {
  test('one that passes is retried, and one that lasts is counted apart', async () => {
    const reply = replyingBy();
    let hasFailed = false;
    const { json } = await withSet((request) => {
      const id = problemOf(request.prompt);
      if (id === 'b') return refusal(400, 'The prompt is too long.');
      if (id !== 'a' || hasFailed) return reply(request);
      hasFailed = true;
      return refusal(503, 'Busy.');
    }, problems);
    const { exitCode, json: report } = await json(...evaluate, '--retries', '0');
    expect([exitCode, report.problems, report.faulted, report.passAt1]).toEqual([3, 5, 1, 1]);
    expect(report.results[1]).toMatchObject({
      state: 'faulted',
      verdict: null,
      reason: expect.stringContaining('too long'),
    });
  });

  test('a spent quota stops the batch early, and it goes on later', async () => {
    const reply = replyingBy();
    let isSpent = true;
    const { json, endpoint } = await withSet(
      (request) => (isSpent ? refusal(429, 'insufficient_quota') : reply(request)),
      problems,
    );
    const stopped = await json(...evaluate, '--jobs', '1');
    expect(stopped).toMatchObject({
      exitCode: 3,
      json: { problems: 0, stopped: { reason: expect.stringContaining('quota') } },
    });
    expect(endpoint.requests).toHaveLength(3);
    isSpent = false;
    expect(await json('resume', 'last')).toMatchObject({ exitCode: 0, json: { problems: 6, faulted: 0, passAt1: 1 } });
  });

  test('nor is a checker that fails, or a problem that was changed or removed meanwhile', async () => {
    const checker = { language: 'cpp17', text: 'int main() { return 3; }' };
    const { json, cwd } = await withSet(metered(), [named('a', { checker }), ...problems.slice(1, 4)]);
    await json(...evaluate, '--jobs', '1', '--max-tokens', '300');
    writeFileSync(join(cwd, 'set.jsonl'), jsonLines(named('a', { checker }), named('c', { timeLimitMs: 5 })));
    const { exitCode, json: report } = await json('resume', 'last');
    expect([exitCode, report.problems, report.passAt1]).toEqual([3, 1, 1]);
    expect(report.results.map(({ reason }: { reason: string }) => reason)).toEqual([
      expect.stringContaining('The checker failed'),
      null,
      expect.stringContaining('has changed'),
      expect.stringContaining('no longer in the set'),
    ]);
  });
});
