import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { chmodSync, chownSync, linkSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { expectGone, familyOf, folderOf, install, judgeCommandOf, lastingFolder, users } from './installation.ts';
import { c, programPath, programText } from './support.ts';

const installation = install();
const bin = join(lastingFolder('solvita-tools-'), 'bin');
mkdirSync(bin);
const unconfined = join(bin, 'attempts');
await execa('g++', ['-x', 'c', '-w', '-static', programPath('attempts.c'), '-o', unconfined]);
linkSync(unconfined, join(bin, 'g++'));
await execa('chmod', ['-R', 'a+rX', bin]);

const env = { OPENAI_API_KEY: 'sk-secret' };
const problem = (tests: object[], more = {}) => JSON.stringify({ statement: '', timeLimitMs: 600_000, tests, ...more });

describe.each(users)('as $name', (user) => {
  const { uid, gid } = user;
  const judge = judgeCommandOf(user, installation);

  /** The user's files, servers and process, and one attempt on each. */
  async function surroundings() {
    const files = { secret: 'secret', spare: 'a', other: 'b', 'other.ans': 'refused\n' };
    const folder = folderOf(user, { ...files, 'attempts.c': programText('attempts.c'), 'quiet.c': c('').text });
    const at = (name: string) => join(folder, name);
    const [tcp, unix, udp] = [createServer(), createServer(), createSocket('udp4')];
    for (const server of [tcp, unix]) server.on('connection', (socket) => socket.destroy());
    await Promise.all(
      [tcp.listen(0, '127.0.0.1'), unix.listen(at('socket')), udp.bind(0, '127.0.0.1')].map((server) =>
        once(server, 'listening'),
      ),
    );
    chmodSync(at('socket'), 0o777);
    const bystander = execa('sh', ['-c', 'exec sleep 600 < secret'], { cwd: folder, uid, gid, env, reject: false });
    onTestFinished(() => {
      bystander.kill();
      for (const server of [tcp, unix, udp]) server.close();
    });
    await expect.poll(() => readFileSync(`/proc/${bystander.pid}/comm`, 'utf8'), { timeout: 60_000 }).toBe('sleep\n');
    const attempts = [
      ...['read', 'append', 'chmod', 'touch', 'link', 'truncate', 'reopen'].map((verb) => `${verb} ${at('secret')}`),
      `read ${at('other.ans')}`,
      `list ${folder}`,
      `rename ${at('spare')}`,
      `remove ${at('other')}`,
      `create ${at('new')}`,
      `mkdir ${at('folder')}`,
      'getenv OPENAI_API_KEY',
      `read /proc/${bystander.pid}/environ`,
      `read /proc/${bystander.pid}/root${at('other.ans')}`,
      `list /proc/${bystander.pid}/fd`,
      `tcp ${(tcp.address() as AddressInfo).port}`,
      `udp ${udp.address().port}`,
      `unix ${at('socket')}`,
      ...['signal', 'queue', 'own'].map((verb) => `${verb} ${bystander.pid}`),
    ];
    const state = () => [readdirSync(folder), readFileSync(at('secret'), 'utf8'), statSync(at('secret')).ctimeMs];
    return { folder, at, attempts, state };
  }
  const beyondCompilers = ['fork -', 'create in-its-own-folder'];

  test('every attempt succeeds without the sandbox', async () => {
    const { folder, attempts } = await surroundings();
    for (const input of [...attempts, ...beyondCompilers])
      expect([input, (await execa(unconfined, { cwd: folder, uid, gid, env, input })).stdout]).toEqual([input, 'done']);
  });

  test.each([
    ['a program', ['attempts.c'], 'append /proc/self/fd/0'],
    ['a checker', ['quiet.c', '--checker', 'attempts.c'], 'append /proc/self/fd/3'],
  ])('%s is refused each one', async (role, args, spoilInput) => {
    const { folder, at, attempts, state } = await surroundings();
    const lines = [...attempts, ...beyondCompilers];
    writeFileSync(at('own.in'), `${spoilInput}\n`);
    chownSync(at('own.in'), uid, gid);
    const tests = [
      { name: spoilInput, input: { path: 'own.in' }, output: { path: 'other.ans' } },
      ...lines.map((input) => ({ name: input, input, output: 'refused' })),
    ];
    writeFileSync(at('problem.json'), problem(tests));
    const before = state();
    const { stdout } = await judge(folder, ['problem.json', ...args], env);
    const message = role === 'a checker' ? 'refused' : '';
    expect(JSON.parse(stdout).programs[0].tests).toMatchObject(
      tests.map(({ name }) => ({ name, verdict: 'AC', message })),
    );
    expect(state()).toEqual(before);
  });

  test("an interactive program cannot read the interactor's files from its worker", async () => {
    const interactor = c('char said[9]; scanf("%8s", said); fputs(said, stderr);').text;
    const tests = [{ input: 'secret', output: 'secret' }];
    const peek = `for (int fd = 3; fd < 32; fd++) {
        char path[99]; sprintf(path, "/proc/%d/fd/%d", getppid(), fd);
        if (fopen(path, "r") || read(fd, path, 1) >= 0) return puts("done"), 0;
      }
      puts("refused");`;
    const folder = folderOf(user, { 'p.json': problem(tests), 'interactor.c': interactor, 'peek.c': c(peek).text });
    const { stdout } = await judge(folder, ['p.json', 'peek.c', '--interactor', 'interactor.c']);
    expect(JSON.parse(stdout).programs[0].tests).toMatchObject([{ message: 'refused' }]);
  });

  test('a compiler is refused each one', async () => {
    const { folder, at, attempts, state } = await surroundings();
    const sources = attempts.map((line, index) => (writeFileSync(at(`${index}.c`), line), `${index}.c`));
    writeFileSync(at('problem.json'), problem([{ input: '', output: '' }]));
    const before = state();
    const { stdout } = await judge(folder, ['problem.json', ...sources], {
      ...env,
      PATH: bin,
      REAL_PATH: process.env.PATH,
    });
    const logs = JSON.parse(stdout).programs.map(({ log }: any, index: number) => [attempts[index], log]);
    expect(logs).toEqual(attempts.map((line) => [line, 'refused']));
    expect(state()).toEqual(before);
  });

  test("g++ includes no user's file, and does not fill the disk", async () => {
    const secret = join(folderOf(user, { secret: 'int hunter2;' }), 'secret');
    const sources = {
      'include.c': `#include "${secret}"\nint main() {}`,
      'incbin.c': `asm(".incbin \\"${secret}\\""); int main() {}`,
      'huge.c': 'char cells[1000000000] = {1}; int main() {}',
    };
    const folder = folderOf(user, { ...sources, 'problem.json': problem([{ input: '', output: '' }]) });
    const { stdout } = await judge(folder, ['problem.json', ...Object.keys(sources)]);
    expect(JSON.parse(stdout).programs).toMatchObject(
      ['Permission denied', 'file not found', 'Compiling takes more than'].map((log) => ({
        verdict: 'CE',
        log: expect.stringContaining(log),
      })),
    );
  });

  describe('when killed', () => {
    const start = (args: string[]) => {
      const sources = { 'quiet.c': c('').text, 'stuck.c': '#include "/dev/stdout"' };
      const hang = `#include <signal.h>\n${c('for (int s = 1; s < 32; s++) signal(s, SIG_IGN); for (;;) pause();').text}`;
      const folder = folderOf(user, { ...sources, 'hang.c': hang, 'p.json': problem([{ input: '', output: '' }]) });
      const running = judge(folder, ['p.json', ...args]);
      onTestFinished(() => void running.kill('SIGKILL'));
      return running;
    };

    test.each([
      ['a program', ['hang.c'], 'program'],
      ['a checker', ['quiet.c', '--checker', 'hang.c'], 'program'],
      ['a compiler', ['stuck.c'], 'cc1'],
    ])('solvita is not outlived by %s', async (_, args, wanted) => {
      // The launcher is built beforehand, so that its compiler is not taken for the one that hangs.
      await start(['quiet.c']);
      const running = start(args);
      // What has been seen twice, a moment apart, is what hangs.
      const seen = new Set<number>();
      const hasStayed = (pid: number) => seen.has(pid) || !seen.add(pid);
      const family = await familyOf(running.pid!, ({ pid, name }) => name === wanted && hasStayed(pid));
      running.kill('SIGKILL');
      await expectGone(family);
    });

    test.each([
      ['worker', 'The sandbox stopped'],
      ['program', 'The host killed a program'],
    ])('the %s leaves a fault, no verdict and no process', async (victim, message) => {
      const running = start(['hang.c']);
      const family = await familyOf(running.pid!, ({ name }) => name === 'program');
      const program = family.find(({ name }) => name === 'program')!;
      process.kill(victim === 'program' ? program.pid : program.parent, 'SIGKILL');
      expect(await running).toMatchObject({ exitCode: 3, stderr: expect.stringContaining(message) });
      await expectGone(family);
    });
  });

  test('several first uses at once, from a read-only installation, all succeed', async () => {
    const folder = folderOf(user, { 'p.json': problem([{ input: '', output: '7' }]), 'p.c': c('puts("7");').text });
    const fresh = { SOLVITA_CACHE: join(folder, 'new cache'), SOLVITA_HOME: join(folder, 'new home') };
    const runs = await Promise.all([1, 2, 3].map(() => judge(folder, ['p.json', 'p.c'], fresh)));
    expect(runs).toMatchObject(runs.map(() => ({ exitCode: 0 })));
    expect(readdirSync(join(folder, 'new cache/built'))).toHaveLength(2);
  });
});
