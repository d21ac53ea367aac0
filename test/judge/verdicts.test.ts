import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Workspace } from '../../src/judge/workspace.ts';
import { runSuite } from '../../src/judge/suite.ts';
import { tempFolder } from '../support/folders.ts';
import { expectGone, familyOf } from './installation.ts';
import { adder, built, byTokens, c, cpp, limits, ownJudge, programText, python, sharedJudge } from './support.ts';

const judge = await sharedJudge();
const behaviours = await built(judge, cpp(programText('behaviours.cpp')));
const behave = (input: string, changed = {}) =>
  judge.test(behaviours, { input, expected: 'ok' }, { ...byTokens, limits: { ...limits, ...changed } });

test.each([
  ['nothing', 'AC', ''],
  ['wrong', 'WA', 'line 1, column 1: expected "ok", found "no"'],
  ['exit 3', 'RE', 'exit code 3'],
  ['null', 'RE', 'SIGSEGV'],
  ['assert 0', 'RE', 'SIGABRT'],
  ['throw 5', 'RE', 'SIGABRT'],
  ['grow 48', 'AC', ''],
  ['grow 66', 'MLE', 'used more than 64 MB'],
  ['grow 100000', 'MLE', 'used more than 64 MB'],
  ['vector 100', 'MLE', 'used more than 64 MB'],
  ['vector 400000', 'MLE', 'asked for more than 64 MB'],
  ['malloc 400000', 'MLE', 'asked for more than 64 MB'],
  ['malloc 100', 'AC', ''],
  ['recurse 1000000000', 'MLE', 'its stack included'],
  ['raise', 'AC', ''],
  ['flood 1', 'OLE', 'printed more than 64 MiB'],
  ['flood 2', 'OLE', 'MiB to stderr'],
  ['debug 8192', 'AC', ''],
  ['debug 8193', 'OLE', 'printed more than 8 MiB to stderr'],
])('%s is %s', async (input, verdict, message) => {
  const result = await behave(input);
  expect(result).toMatchObject({ verdict, message: expect.stringContaining(message) });
  expect(result.output.length + result.stderr.length).toBeLessThan(7000);
});

describe('memory', () => {
  test('is the peak of the program alone', async () => {
    expect((await behave('nothing')).memoryKb).toBeLessThan(8 * 1024);
    expect((await behave('grow 32')).memoryKb / 1024).toSatisfy((megabytes) => megabytes > 30 && megabytes < 40);
  });

  test('lets the stack grow to the limit', async () => {
    const result = await behave('recurse 1000000', { memoryMb: 256 });
    expect(result.verdict).toBe('AC');
    expect(result.memoryKb).toBeGreaterThan(64 * 1024);
  });

  test.each([
    [10_000_000, 'AC'],
    [100_000_000, 'MLE'],
    [10_000_000_000, 'MLE'],
  ])('a static array of %d bytes is %s', async (size, verdict) => {
    const program = await built(judge, c(`static volatile char cells[${size}L]; cells[argc] = 1;`));
    expect((await judge.test(program, { input: '' }, byTokens)).verdict).toBe(verdict);
  });
});

describe('time', () => {
  test('is CPU time, of all threads', async () => {
    expect(await behave('sleep 300', { timeMs: 200 })).toMatchObject({ verdict: 'AC' });
    expect((await behave('threads 100')).cpuMs).toBeGreaterThanOrEqual(100);
    for (const input of ['spin 1000000', 'threads 1000000'])
      expect(await behave(input, { timeMs: 100 })).toMatchObject({
        verdict: 'TLE',
        message: 'ran for more than 100 ms',
      });
  });

  test('ends a program that sleeps for ever', async () => {
    const result = await behave('hang', { timeMs: 100 });
    expect(result).toMatchObject({ verdict: 'TLE', message: expect.stringContaining('slept') });
  });

  test('does not count the wait for a core', async () => {
    const launch = vi.spyOn(Workspace.prototype, 'launch');
    onTestFinished(() => launch.mockRestore());
    // The worker and its program share one core with eight busy processes, so that 200 ms take longer than any limit.
    const lone = await ownJudge({ cores: 1 });
    await lone.test(behaviours, { input: 'nothing' }, byTokens);
    const [worker] = await familyOf((launch.mock.contexts[0] as any).launcher.child.pid, () => true);
    const pid = String(worker!.pid);
    const core = /: (\d+)/.exec((await execa('taskset', ['-cp', pid])).stdout)![1]!;
    await execa('taskset', ['-cp', core, pid]);
    const busy = ['-c', core, ...behaviours.command];
    const rivals = Array.from({ length: 8 }, () => execa('taskset', busy, { input: 'spin 5000', reject: false }));
    onTestFinished(() => rivals.forEach((rival) => rival.kill()));
    const tight = { ...byTokens, limits: { ...limits, timeMs: 300 } };
    expect((await lone.test(behaviours, { input: 'spin 200', expected: 'ok' }, tight)).verdict).toBe('AC');
  });

  test.each([
    [[1100, 900], 'AC', 900],
    [[1400, 1200, 1000], 'AC', 1000],
    [[1300, 1100, 1200], 'TLE', 1100],
    [[1500], 'TLE', 1500],
    [[990], 'AC', 990],
  ])('runs measured at %j ms, of 1000, are %s', async (times, verdict, cpuMs) => {
    // Real runs, whose clock readings are replaced.
    const real: any = Reflect.get(Workspace.prototype, 'launch');
    const left = [...times];
    const launch = vi.spyOn(Workspace.prototype, 'launch').mockImplementation(async function (this: Workspace, job) {
      return [{ ...(await real.call(this, job))[0], cpuMs: left.shift() }];
    });
    onTestFinished(() => launch.mockRestore());
    expect(await behave('nothing', { timeMs: 1000 })).toMatchObject({ verdict, cpuMs });
    expect(launch).toHaveBeenCalledTimes(times.length);
  });
});

describe('Python', () => {
  test.each([
    ['print(sum(map(int, input().split())))', 'AC'],
    ['import collections, decimal, fractions, heapq, itertools, random, re\nprint(3)', 'AC'],
    ['import threading\nthreading.stack_size(1 << 28)\nthreading.Thread(target=lambda: print(3)).start()', 'AC'],
    ['print(1 // 0)', 'RE'],
    ['cells = [0] * 10**11', 'MLE'],
    ['while True: print("x" * 100000)', 'OLE'],
  ])('%s is %s', async (text, verdict) => {
    const result = await judge.test(await built(judge, python(text)), { input: '1 2', expected: '3' }, byTokens);
    expect(result.verdict).toBe(verdict);
  });
});

describe('input and output', () => {
  test('a program may leave 5 MB unread', async () => {
    expect((await behave(`nothing 0 ${'x'.repeat(5e6)}`)).verdict).toBe('AC');
  });

  test('nothing of a longer input or output is left for the next run', async () => {
    const lone = await ownJudge({ cores: 1 });
    const echo = await built(lone, c('for (int c; (c = getchar()) != EOF;) putchar(c);'));
    for (const input of ['é'.repeat(100_000), 'a\0b', ''])
      expect((await lone.run(echo, { input, limits })).stdout).toBe(input);
  });

  test('the output may pass 64 MiB where the answer does', async () => {
    const path = join(tempFolder({ big: Buffer.alloc(70 << 20, '1234567\n') }), 'big');
    const copy = await built(judge, c('static char b[65536]; for (long n; (n = read(0, b, 65536));) write(1, b, n);'));
    expect((await judge.test(copy, { input: { path }, expected: { path } }, byTokens)).verdict).toBe('AC');
  });

  test('arguments arrive as they are', async () => {
    const program = await built(judge, c('while (*++argv) printf("[%s]", *argv);'));
    const { stdout } = await judge.run(program, { input: '', args: ['a b', '', '$HOME;\n'], limits });
    expect(stdout).toBe('[a b][][$HOME;\n]');
    await expect(judge.run(program, { input: '', args: ['a\0r/'], limits })).rejects.toThrow('NUL');
  });
});

test('a sanitized build reports what a plain one survives', async () => {
  const source = c('int a = 2147483647; a += argc; printf("%d", a);');
  expect((await judge.run(await built(judge, source), { input: '', limits })).status).toBe('OK');
  expect(await judge.run(await built(judge, source, 'sanitized'), { input: '', limits })).toMatchObject({
    status: 'RE',
    stderr: expect.stringMatching(/^main\.c:4:\d+: runtime error: signed integer overflow/),
  });
});

describe('a suite', () => {
  const tests = Array.from({ length: 40 }, (_, a) => ({ input: `${a} 1`, expected: `${a % 10 === 7 ? 0 : a + 1}` }));

  test('keeps its order, and can end at the first failure', async () => {
    const program = await built(judge, adder);
    const all = await runSuite(judge, program, tests, byTokens);
    expect(all.map(({ output }) => Number(output))).toEqual(tests.map((_, a) => a + 1));
    const first = await runSuite(judge, program, tests, { ...byTokens, failFast: true });
    expect(first.map(({ verdict }) => verdict)).toEqual([...Array(7).fill('AC'), 'WA']);
  });

  test('runs as many programs at once as there are cores, and no more', async () => {
    const three = await ownJudge({ cores: 3 });
    const stamping = await built(
      three,
      c(`for (int end = 0; end < 2; end++) {
        struct timespec now;
        if (end) usleep(300000);
        clock_gettime(1, &now);
        printf("%ld.%09ld ", now.tv_sec, now.tv_nsec);
      }`),
    );
    const sleepers = Array.from({ length: 6 }, () => ({ input: '' }));
    const results = await Promise.all([1, 2].map(() => runSuite(three, stamping, sleepers, byTokens)));
    const spans = results.flat().map(({ output }) => output.split(' ').map(Number));
    const runningAt = (moment: number) => spans.filter(([start, end]) => start! <= moment && moment < end!).length;
    expect(Math.max(...spans.map(([start]) => runningAt(start!)))).toBe(3);
  });

  test('a program counts the same cores whether or not others wait', async () => {
    const program = await built(judge, c('printf("%ld", sysconf(_SC_NPROCESSORS_ONLN));'));
    const alone = await judge.run(program, { input: '', limits });
    expect(Number(alone.stdout)).toBeGreaterThan(0);
    const crowd = await runSuite(judge, program, Array(40).fill({ input: '' }), byTokens);
    expect(new Set(crowd.map(({ output }) => output))).toEqual(new Set([alone.stdout]));
  });

  test('a program that lasts may use every core, though it began while others waited', async () => {
    const own = await ownJudge({});
    const runs = Array.from({ length: 3 * own.cores }, (_, at) =>
      own.run(behaviours, { input: at < own.cores ? 'sleep 50' : 'hang', limits }).catch(() => undefined),
    );
    await Promise.all(runs.slice(0, own.cores));
    const coresOf = (pid: number) => /Cpus_allowed_list.*/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![0];
    const programs = async () =>
      (await familyOf(process.pid, () => true)).filter(({ name }) => name === 'program').map(({ pid }) => coresOf(pid));
    await expect.poll(programs, { timeout: 20_000 }).toEqual(Array(own.cores).fill(coresOf(process.pid)));
  });
});

test('a program cannot read the files of a workspace from the launcher', async () => {
  const launch = vi.spyOn(Workspace.prototype, 'launch');
  onTestFinished(() => launch.mockRestore());
  const peek = await built(judge, c('printf(fopen(argv[1], "r") ? "done" : "refused");'));
  await judge.run(behaviours, { input: 'nothing', limits });
  const { launcher, firstDescriptor } = launch.mock.contexts.at(-1) as any;
  const path = `/proc/${launcher.child.pid}/fd/${firstDescriptor + 1}`;
  expect(readFileSync(path, 'utf8')).toBe('nothing');
  expect((await judge.run(peek, { input: '', args: [path], limits })).stdout).toBe('refused');
});

test('a judge goes on after its launcher has been killed', async () => {
  const launch = vi.spyOn(Workspace.prototype, 'launch');
  onTestFinished(() => launch.mockRestore());
  const own = await ownJudge({ cores: 1 });
  const cut = Promise.allSettled(['hang', 'nothing'].map((input) => own.run(behaviours, { input, limits })));
  await expect.poll(() => launch.mock.calls.length).toBe(2);
  const { pid } = (launch.mock.contexts[0] as any).launcher.child;
  const family = await familyOf(pid, ({ name }) => name === 'program');
  process.kill(pid, 'SIGKILL');
  const fault = { reason: { message: expect.stringContaining('The sandbox stopped') } };
  expect(await cut).toMatchObject([fault, fault]);
  await expectGone(family);
  expect((await own.run(behaviours, { input: 'nothing', limits })).status).toBe('OK');
});

test('closing the judge ends what is running, as a fault', async () => {
  const own = await ownJudge({});
  await own.run(behaviours, { input: 'nothing', limits });
  const running = expect(own.run(behaviours, { input: 'hang', limits })).rejects.toThrow('closed');
  await new Promise(setImmediate);
  await own.close();
  await running;
});
