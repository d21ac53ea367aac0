import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { Home } from '../../src/events/home.ts';
import { solvita, solvitaJson } from '../support/cli.ts';
import { bestStretch, cleanSolve, cpp, draft, hackedSolve, kadane, replying } from '../support/script.ts';
import { eventsIn } from '../support/solving.ts';
import { setUp } from '../support/workplace.ts';

function everythingIn(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')).join('\n');
}

const never = () => new Promise<string>(() => {});
const purposesOf = (requests: { purpose: string }[]) => requests.map(({ purpose }) => purpose).sort();
const eachOnce = ['analysis', 'draft', 'plain-draft', 'plan', 'reference'];

describe('solve', () => {
  test('writes the program with its evidence, and runs, show and resume tell the same', async () => {
    const { json, endpoint, cwd, options } = await setUp(replying(cleanSolve));
    const solved = await json('solve', 'problem.json', '-o', 'out/answer.cpp');
    const prompt = endpoint.requests.reduce((sum, request) => sum + Math.ceil(request.prompt.length / 4), 0);
    expect(solved).toMatchObject({
      exitCode: 0,
      json: {
        status: 'verified',
        calls: endpoint.requests.length,
        sequentialCalls: 3,
        repairs: 0,
        hacks: 0,
        tokens: { prompt },
      },
    });
    expect(solved.json.programPath).toBe(join(cwd, 'out/answer.cpp'));
    expect(readFileSync(solved.json.programPath, 'utf8')).toBe(kadane());
    for (const role of ['planner', 'solver', 'oracle', 'hacker'])
      expect(solved.stderr).toMatch(new RegExp(`^ +[\\d.]+ s  ${role} `, 'm'));
    expect(solved.stderr).not.toContain('\u001b');

    const { run, status, calls, tokens } = solved.json;
    expect((await json('runs')).json.runs).toMatchObject([{ run, status }]);
    expect(await json('show', run.slice(0, 6))).toMatchObject({ exitCode: 0, json: { run, status, calls, tokens } });
    expect(await solvitaJson(['resume', run], { cwd, env: { SOLVITA_HOME: options.env.SOLVITA_HOME } })).toMatchObject({
      exitCode: 0,
      json: { run, status, calls },
    });
    expect(await json('log', 'verify')).toMatchObject({ exitCode: 0, json: { ok: true } });
    expect(purposesOf(endpoint.requests)).toEqual(eachOnce);
  });

  test('lets nothing hidden reach a prompt, and no key reach the home, the output or a program', async () => {
    const hidden = {
      tests: [{ input: '2\n86420135 97531246\n', output: '183951381\n' }],
      tags: ['chinese remainder theorem'],
      editorial: 'The secret editorial.',
      submissions: [{ source: { language: 'cpp17', text: '// the secret submission' }, verdict: 'AC' }],
    };
    // The endpoint echoes the key, and the program prints its environment if it has one.
    const spy = `extern char** environ;\n${kadane({ finish: 'for (char** each = environ; *each; each++) if (**each == 79) puts(*each);' })}`;
    const reply = replying({ ...hackedSolve, 'plain-draft': cpp(spy.replace('-2000000000', '0')) });
    const { endpoint, home, options } = await setUp(
      async (request) => `${request.headers.authorization}\n\n${await reply(request)}`,
      { ...bestStretch, ...hidden },
    );
    const { exitCode, stdout, stderr } = await solvita(['solve', 'problem.json', '--verbose'], options);
    expect(exitCode).toBe(0);
    expect(stderr).toContain('"msg":"task done"');
    expect(purposesOf(endpoint.requests)).toContain('repair');

    const prompts = endpoint.requests.map(({ prompt }) => prompt).join('\n');
    for (const secret of ['86420135', '183951381', 'secret editorial', 'secret submission'])
      expect(prompts + everythingIn(home)).not.toContain(secret);
    expect(JSON.stringify(eventsIn(new Home(home)).filter(({ run }) => run))).not.toContain(
      'chinese remainder theorem',
    );
    expect(everythingIn(home) + stdout + stderr).not.toContain(endpoint.env.OPENAI_API_KEY);
    expect(everythingIn(home)).toContain('Bearer ');
  });

  test('exits 1 with a failing program', async () => {
    const wrong = kadane({ finish: 'best++;' });
    const { json } = await setUp(replying({ ...cleanSolve, 'plain-draft': cpp(wrong), draft: draft(wrong) }));
    expect(await json('solve', 'problem.json', '--repairs', '0')).toMatchObject({
      exitCode: 1,
      json: { status: 'failed' },
    });
  });

  test('gives up soon on malformed replies, and saves no garbage', async () => {
    const { json, endpoint, cwd } = await setUp(() => 'I would love to help!');
    expect(await json('solve', 'problem.json', '-o', 'answer.cpp')).toMatchObject({
      exitCode: 1,
      json: { status: 'failed', programPath: null, calls: 6 },
    });
    expect(endpoint.requests).toHaveLength(6);
    expect(endpoint.requests.filter(({ prompt }) => prompt.includes('could not be used'))).toHaveLength(4);
    expect(existsSync(join(cwd, 'answer.cpp'))).toBe(false);
  });

  test('names the token limit to raise when replies keep being cut off', async () => {
    const { json } = await setUp(() => ({ content: '```cpp\nint main() {', finish: 'length' }));
    expect((await json('solve', 'problem.json')).json.reasons.join()).toContain('--max-output-tokens');
  });

  test('marks the totals as incomplete when the endpoint reports no usage, and still keeps a limit', async () => {
    const reply = replying(cleanSolve);
    const { json } = await setUp(async (request) => ({ content: await reply(request), usage: null }));
    expect(await json('solve', 'problem.json', '--max-tokens', '100')).toMatchObject({
      exitCode: 4,
      json: { calls: 2, tokens: { complete: false } },
    });
  });
});

describe('before anything is spent', () => {
  test.each([
    ['key', { OPENAI_API_KEY: '', OPENAI_BASE_URL: '' }, /OPENAI_API_KEY/],
    ['model', { SOLVITA_MODEL: '' }, /SOLVITA_MODEL/],
    ['compiler', { PATH: '/nowhere' }, /g\+\+/],
  ])('a missing %s is reported', async (_, env, message) => {
    const { endpoint, options, home } = await setUp(replying(cleanSolve));
    const { exitCode, stderr } = await solvita(['solve', 'problem.json'], {
      ...options,
      env: { ...options.env, ...env },
    });
    expect([exitCode, endpoint.requests.length, existsSync(join(home, 'log.jsonl'))]).toEqual([3, 0, false]);
    expect(stderr).toMatch(message);
  });

  test.each([
    [['missing.md'], /missing\.md/],
    [['problem.json', '--max-cost', '1'], /--price-in/],
    [['problem.json', '--max-tokens', 'many'], /whole number/],
    [['problem.json', '--home', 'problem.json'], /is a file/],
    [['problem.json', '--home', ''], /name of a folder/],
    [['problem.json', '-o', '.'], /it is a folder/],
    [['problem.json', '-o', 'problem.json'], /overwrite the problem/],
  ])('bad arguments %j exit 2', async (args, message) => {
    const { endpoint, options } = await setUp(replying(cleanSolve));
    const { exitCode, stderr } = await solvita(['solve', ...args], options);
    expect([exitCode, endpoint.requests.length]).toEqual([2, 0]);
    expect(stderr).toMatch(message);
  });

  test('doctor says what is wrong', async () => {
    const { json, endpoint, options } = await setUp(replying(cleanSolve));
    const sound = await json('doctor', '--solver-model', 'large');
    expect(sound).toMatchObject({ exitCode: 0, json: { ok: true } });
    expect(sound.json.checks).toContainEqual({
      name: 'model',
      ok: true,
      detail: `solver: large at ${endpoint.url} (key from OPENAI_API_KEY)`,
    });
    const { exitCode, json: report } = await solvitaJson(['doctor'], {
      ...options,
      env: { ...options.env, SOLVITA_MODEL: '' },
    });
    expect([exitCode, endpoint.requests.length]).toEqual([3, 0]);
    expect(report.checks.filter(({ ok }: { ok: boolean }) => !ok)).toMatchObject([{ name: 'model' }]);
  });
});

describe('a run resumes, and pays for no reply twice', () => {
  test('under the policy that it began with', async () => {
    const { json } = await setUp(replying(cleanSolve));
    await json('solve', 'problem.json', '--policy', 'paper', '--max-tokens', '100');
    const settings = "select count(*)::int as count from events where type = 'LearningConfigured'";
    expect((await json('sql', settings)).json.rows).toEqual([{ count: 1 }]);
    expect((await json('resume', 'last')).json.status).toBe('verified');
    expect((await json('sql', settings)).json.rows).toEqual([{ count: 1 }]);
  });

  test.each([
    ['--max-tokens', ['--max-tokens', '100']],
    ['--max-cost', ['--max-cost', '0.01', '--price-in', '100', '--price-out', '100']],
  ])('after %s', async (_, limit) => {
    const { json, endpoint, cwd } = await setUp(replying(cleanSolve));
    const stopped = await json('solve', 'problem.json', '-o', 'answer.cpp', ...limit);
    expect(stopped).toMatchObject({ exitCode: 4, json: { finished: false, calls: 2, stopped: { cause: 'limit' } } });
    expect((await json('runs')).json.runs).toMatchObject([{ status: 'stopped' }]);
    expect(await json('resume', 'last', ...limit)).toMatchObject({ exitCode: 4, json: { calls: 2 } });

    const resumed = await json('resume', stopped.json.run);
    expect(resumed).toMatchObject({
      exitCode: 0,
      json: { status: 'verified', calls: 5, programPath: join(cwd, 'answer.cpp') },
    });
    expect(resumed.json.tokens.prompt).toBe(
      endpoint.requests.reduce((sum, { prompt }) => sum + Math.ceil(prompt.length / 4), 0),
    );
    expect(purposesOf(endpoint.requests)).toEqual(eachOnce);
  });

  test('by the command that it prints, whatever its home is called', async () => {
    const { options, cwd } = await setUp(replying(cleanSolve));
    const home = join(cwd, "Ann's $HOME");
    const { stdout } = await solvita(['solve', 'problem.json', '--max-tokens', '100', '--home', home], options);
    const words = await execa('sh', ['-c', `printf '%s\\n' ${stdout.split('To go on: ')[1]}`], { lines: true });
    expect(words.stdout).toEqual(['solvita', 'resume', expect.any(String), '--home', home]);
  });

  test('after --max-minutes, which does not wait for a call', async () => {
    let isStalled = true;
    const reply = replying(cleanSolve);
    const { json } = await setUp((request) => (isStalled ? never() : reply(request)));
    expect(await json('solve', 'problem.json', '--max-minutes', '0.01')).toMatchObject({
      exitCode: 4,
      json: { calls: 0, programPath: null },
    });
    isStalled = false;
    expect(await json('resume', 'last')).toMatchObject({ exitCode: 0, json: { calls: 5 } });
  });

  test.each([
    ['SIGINT', 4, 'stopped'],
    ['SIGKILL', undefined, 'unfinished'],
  ] as const)('after %s, with the program that had passed', async (signal, exitCode, status) => {
    const { json, endpoint, options } = await setUp(
      replying({ ...cleanSolve, analysis: [never, cleanSolve.analysis as string] }),
    );
    const solving = solvita(['solve', 'problem.json'], options);
    await vi.waitUntil(() => endpoint.requests.length === 5, { timeout: 200_000 });
    expect(await json('resume', 'last')).toMatchObject({
      exitCode: 2,
      json: { error: expect.stringContaining('another process') },
    });
    solving.kill(signal);
    expect((await solving).exitCode).toBe(exitCode);

    expect((await json('runs')).json.runs).toMatchObject([{ status }]);
    expect(readFileSync((await json('show', 'last')).json.programPath, 'utf8')).toBe(kadane());
    expect(await json('resume', 'last')).toMatchObject({ exitCode: 0, json: { status: 'verified', calls: 5 } });
    expect(purposesOf(endpoint.requests)).toEqual(['analysis', ...eachOnce]);
  });

  test.each([
    ['a refused key', 401, 'invalid_api_key'],
    ['a spent quota', 429, 'insufficient_quota'],
  ])('after %s, which exits 3', async (_, status, code) => {
    let isRefusing = true;
    const reply = replying(cleanSolve);
    const refusal = { status, body: { error: { message: 'No.', code } } };
    const { json } = await setUp((request) => (isRefusing && request.purpose === 'plan' ? refusal : reply(request)));
    expect(await json('solve', 'problem.json')).toMatchObject({
      exitCode: 3,
      json: { calls: 1, stopped: { cause: 'fault' } },
    });
    isRefusing = false;
    expect(await json('resume', 'last')).toMatchObject({ exitCode: 0, json: { calls: 5 } });
  });
});
