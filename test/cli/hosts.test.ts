import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { connect } from 'nats';
import { describe, expect, onTestFinished, test } from 'vitest';
import { streams } from '../../src/actors/bus/nats/layout.ts';
import { Home } from '../../src/events/home.ts';
import { packagePath } from '../../src/package-path.ts';
import { eventually, gate, natsPlace } from '../actors/bus/support.ts';
import { solvita, solvitaJson } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';
import { startNats } from '../support/nats.ts';
import { bestStretch, cleanSolve, hackedSolve, kadane, replying } from '../support/script.ts';
import { eventsIn } from '../support/solving.ts';
import { setUp } from '../support/workplace.ts';

/** A command in the background, and what it has said so far. */
function launch(...[args, options]: Parameters<typeof solvita>) {
  const child = solvita(args, options);
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await child;
  });
  return { child, says: (text: string) => eventually(() => expect(said).toContain(text)) };
}

async function actor(args: string[], env: Record<string, string> = {}) {
  const cwd = tempFolder();
  const launched = launch(['actor', ...args, '--home', join(cwd, 'home')], { cwd, env });
  await launched.says('Serving');
  return { ...launched, cwd };
}

describe('actors on other hosts', () => {
  test('solve a problem for a coordinator that has no key, and leave nothing behind', async () => {
    const { server } = await natsPlace();
    const nats = ['--nats', server.url];
    const { endpoint, cwd, home } = await setUp(replying(hackedSolve));
    const spy = await connect({ servers: server.url });
    onTestFinished(() => spy.close());
    const traffic: string[] = [];
    spy.subscribe('>', { callback: (_, message) => traffic.push(message.string()) });
    const first = await actor(['planner', 'solver', 'oracle', ...nats], endpoint.env);

    const doctor = await solvitaJson(['doctor', ...nats, '--actors', 'none', '--home', home]);
    const failed = doctor.json.checks.filter(({ ok }) => !ok);
    expect([doctor.exitCode, failed]).toMatchObject([3, [{ name: 'hacker', hosts: [] }]]);
    expect(doctor.json.checks.find(({ name }) => name === 'solver').hosts).toMatchObject([
      { host: hostname(), pid: first.child.pid, hasModel: true },
    ]);

    const solve = launch(['solve', 'problem.json', ...nats, '--actors', 'none', '--home', home, '--json'], { cwd });
    await solve.says('no host serves the hacker');
    await actor(['hacker'], { ...endpoint.env, SOLVITA_NATS: server.url });
    const { exitCode, stdout } = await solve.child;
    const result = JSON.parse(stdout);
    expect([exitCode, result]).toMatchObject([0, { status: 'verified', hacks: 1, calls: endpoint.requests.length }]);
    expect(readFileSync(result.programPath, 'utf8')).toBe(kadane());
    expect((await solvitaJson(['log', 'verify', '--home', home])).json.ok).toBe(true);
    const [suite] = eventsIn(new Home(home), 'SuiteBuilt');
    expect(Math.max(...suite.data.tests.map(({ size }) => size))).toBeGreaterThan(spy.info!.max_payload);

    expect(traffic.some((text) => text.includes(bestStretch.statement))).toBe(true);
    expect(traffic.some((text) => text.includes(endpoint.env.OPENAI_API_KEY))).toBe(false);
    const left = await (await spy.jetstreamManager()).streams.list().next();
    expect(left.map(({ config, state }) => [config.name, state.messages])).toEqual(
      Object.values(streams)
        .sort()
        .map((name) => [name, 0]),
    );
    expect(readdirSync(first.cwd)).toEqual([]);
  });

  test('finish their calls on SIGTERM, and the replies outlive a killed coordinator and server', async () => {
    const { server } = await natsPlace();
    const { open, opened } = gate();
    const reply = replying(cleanSolve);
    const { endpoint, options, json } = await setUp(async (request) => (await opened, reply(request)));
    const nats = ['--nats', server.url];
    const worker = await actor(['all', ...nats], endpoint.env);
    const solve = launch(['solve', 'problem.json', '--hack-rounds', '0', ...nats, '--actors', 'none'], options);
    await eventually(() => expect(endpoint.requests).toHaveLength(2));
    solve.child.kill('SIGKILL');
    worker.child.kill('SIGTERM');
    await Promise.all([solve.child, worker.says('Finishing')]);
    open();
    expect((await worker.child).exitCode).toBe(0);
    await server.kill();
    await server.start();

    expect((await json('resume', 'last', ...nats)).json).toMatchObject({ calls: 4 });
    expect(endpoint.requests.map(({ purpose }) => purpose).sort()).toEqual([
      'draft',
      'plain-draft',
      'plan',
      'reference',
    ]);
  });

  test('serve an evaluation, and take over the call of a host that was told twice to stop', async () => {
    const { server } = await natsPlace();
    const reply = replying(cleanSolve);
    const { endpoint, cwd, home } = await setUp(
      (request) => (endpoint.requests.length === 1 ? gate().opened.then(() => '') : reply(request)),
      { ...bestStretch, tests: [{ input: '2\n-1 -2\n', output: '-1\n' }] },
    );
    const nats = ['--nats', server.url];
    const stuck = await actor(['solver', ...nats], endpoint.env);
    const args = ['eval', 'problem.json', '--single-pass', ...nats, '--actors', 'none', '--home', home];
    const evaluation = solvitaJson(args, { cwd });
    await eventually(() => expect(endpoint.requests).toHaveLength(1));
    stuck.child.kill('SIGTERM');
    await stuck.says('Finishing');
    stuck.child.kill('SIGTERM');
    await Promise.all([stuck.child, actor(['solver', ...nats], endpoint.env)]);
    expect(await evaluation).toMatchObject({ exitCode: 0, json: { passAt1: 1 } });
  });

  test('do not retry a call for a run that has stopped', async () => {
    const { server } = await natsPlace();
    const { open, opened } = gate();
    const { endpoint, options } = await setUp(() =>
      opened.then(() => ({ status: 503, headers: { 'retry-after-ms': '1' } })),
    );
    const worker = await actor(['planner', '--nats', server.url, '--verbose'], endpoint.env);
    const solve = launch(['solve', 'problem.json', '--nats', server.url, '--actors', 'none'], options);
    await eventually(() => expect(endpoint.requests).toHaveLength(1));
    solve.child.kill('SIGINT');
    expect((await solve.child).exitCode).toBe(4);
    open();
    await worker.says('task failed');
    expect(endpoint.requests).toHaveLength(1);
  });

  test('need no model to serve the demo, which stops at Ctrl-C even while the server is away', async () => {
    const { server } = await natsPlace();
    const nats = ['--nats', server.url];
    await actor(['planner,solver', ...nats]);
    const home = new Home(tempFolder());
    const demo = launch(['demo', ...nats, '--actors', 'none', '--home', home.folder]);
    await demo.says('no host serves the oracle.');
    await eventually(() => expect(eventsIn(home, 'ProgramDrafted')).toHaveLength(2));
    await server.kill();
    await demo.says('is away');
    demo.child.kill('SIGINT');
    expect((await demo.child).exitCode).toBe(4);
  });
});

test('the settings in docs/hosts.md ask for TLS and a password, and keep two teams apart', async () => {
  const [, config] = /```conf\n([^]+?)```/.exec(readFileSync(packagePath('docs/hosts.md'), 'utf8'))!;
  const folder = tempFolder({ 'nats.conf': readFileSync(packagePath('nats.conf')), 'open.conf': config });
  await execa({
    cwd: folder,
  })`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=nats -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem`;
  const env = { RED_PASSWORD: 'red-s3cret', BLUE_PASSWORD: 'blue-s3cret' };
  const server = await startNats({ folder, config: 'open.conf', env });
  onTestFinished(server.kill);
  const trusting = { NODE_EXTRA_CA_CERTS: join(folder, 'cert.pem') };
  const url = (login: string) => `tls://${login}@127.0.0.1:${server.port}`;
  const doctor = async (login: string, env: Record<string, string> = trusting) => {
    const { json, stderr } = await solvitaJson(['doctor', '--actors', 'none', '--home', folder], {
      env: { ...env, SOLVITA_NATS: url(login) },
    });
    expect(JSON.stringify(json) + stderr).not.toContain('s3cret');
    return Object.fromEntries(json.checks.map((check) => [check.name, check]));
  };

  await actor(['all'], { ...trusting, SOLVITA_NATS: url('red:red-s3cret') });
  const home = new Home(tempFolder());
  const blueDemo = launch(['demo', '--actors', 'none', '--home', home.folder], {
    env: { ...trusting, SOLVITA_NATS: url('blue:blue-s3cret') },
  });
  const [red, blue, wrong, untrusting] = await Promise.all([
    doctor('red:red-s3cret'),
    doctor('blue:blue-s3cret'),
    doctor('red:blue-s3cret'),
    doctor('red:red-s3cret', {}),
    blueDemo.says('no host serves the planner'),
  ]);
  expect([red.solver.hosts, blue.solver.hosts]).toMatchObject([[{ hasModel: false }], []]);
  expect(eventsIn(home, 'ModelReplied')).toEqual([]);
  expect(wrong.nats).toMatchObject({ ok: false, detail: expect.stringContaining('credentials') });
  expect(untrusting.nats).toMatchObject({ ok: false, detail: expect.stringContaining('NODE_EXTRA_CA_CERTS') });
});

test('bad arguments exit 2, and a server that cannot serve exits 3, each with its cause', async () => {
  const { server } = await natsPlace('debug: false');
  const home = ['--home', tempFolder()];
  const outcome = async (...args: string[]) => {
    const { exitCode, stderr } = await solvita([...args, ...home]);
    return `${exitCode} ${stderr}`;
  };
  expect(await outcome('actor', 'solver')).toMatch(/^2 .*--nats/);
  expect(await outcome('actor', 'judge', '--nats', server.url)).toMatch(/^2 .*Expected roles/);
  expect(await outcome('demo', '--actors', 'none')).toMatch(/^2 [^]*needs --nats/);
  expect(await outcome('demo', '--nats', server.url.replace('nats', 'http'))).toMatch(/^2 [^]*looks like/);
  expect(await outcome('demo', '--nats', server.url)).toMatch(/^3 [^]*JetStream is off/);
  expect(await outcome('demo', '--nats', server.url.replace('nats', 'tls'))).toMatch(/^3 [^]*does not offer TLS/);
  await server.kill();
  expect(await outcome('actor', 'all', '--nats', server.url)).toMatch(/^3 [^]*nothing listens there/);
});

test('a server that never answers ends the command', async () => {
  const mute = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void mute.close());
  await once(mute, 'listening');
  const url = `127.0.0.1:${(mute.address() as AddressInfo).port}`;
  const { exitCode, stderr } = await launch(['actor', 'all', '--nats', url, '--home', tempFolder()]).child;
  expect([exitCode, stderr]).toEqual([3, expect.stringContaining('it does not answer')]);
});
