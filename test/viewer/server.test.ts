import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { type OutgoingHttpHeaders, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { solvitaJson } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';
import { startViewer } from './support.ts';

async function served(files = {}) {
  const home = tempFolder(files);
  const { url, stop } = await startViewer(home);
  onTestFinished(stop);
  const ask = (path: string, headers: OutgoingHttpHeaders = {}, method = 'GET') =>
    new Promise<{ status?: number; body: string }>((resolve, reject) => {
      request(url, { path, headers, method }, (response) =>
        resolve(text(response).then((body) => ({ status: response.statusCode, body }))),
      )
        .on('error', reject)
        .end();
    });
  return { home, url, ask };
}

test('the server is on loopback, answers only its own page, and only reads', async () => {
  const { home, url, ask } = await served();
  const { hostname, origin, port } = new URL(url);
  expect(hostname).toBe('127.0.0.1');
  const statuses = (path: string, list: OutgoingHttpHeaders[]) =>
    Promise.all(list.map(async (headers) => (await ask(path, headers)).status));

  const own = [{}, { origin }, { host: 'localhost:9' }, { 'sec-fetch-site': 'same-origin' }];
  expect(await statuses('/api/runs', own)).toEqual(own.map(() => 200));
  const foreign = [
    { host: `site.example:${port}` },
    { host: 'localhost.site.example' },
    { origin: 'http://site.example' },
    { origin: 'http://127.0.0.1:9' },
    { origin: 'null' },
  ];
  for (const path of ['/', '/page.js', '/api/runs'])
    expect(await statuses(path, foreign)).toEqual(foreign.map(() => 403));
  const linked = [{ 'sec-fetch-site': 'cross-site' }];
  expect([await statuses('/', linked), await statuses('/api/runs', linked)]).toEqual([[200], [403]]);
  expect((await ask('/api/runs', {}, 'POST')).status).toBe(405);
  expect(readdirSync(home)).toEqual([]);
});

test('a request can name no file, and so no reward module', async () => {
  const { home, ask } = await served({ 'config.yaml': 'model: private' });
  const [module, trace] = [join(home, 'reward.mjs'), join(home, 'ran')];
  writeFileSync(
    module,
    `(await import('node:fs')).writeFileSync(${JSON.stringify(trace)}, ''); export default () => 1;`,
  );
  for (const name of ['reward', 'rewards', 'source', 'as', 'rate'])
    expect((await ask(`/api/refold?${name}=${encodeURIComponent(module)}`)).status).toBe(400);
  expect(await ask('/api/refold?reward=1')).toMatchObject({ status: 400, body: expect.stringContaining('no setting') });
  expect((await ask('/api/refold?rate=0.1')).status).toBe(200);
  expect(existsSync(trace)).toBe(false);

  expect((await ask('/api/texts/sha256:..%2Fconfig.yaml')).status).toBe(400);
  expect((await ask(`/api/texts/sha256:${'0'.repeat(64)}`)).status).toBe(400);
  expect((await ask('/config.yaml')).status).toBe(404);
});

test('a bad question and a damaged log are errors that name the cause', async () => {
  const { ask } = await served({ 'log.jsonl': 'not an event\n' });
  expect(await ask('/api/history/weight?of=edge')).toMatchObject({
    status: 400,
    body: expect.stringContaining('kind'),
  });
  expect(await ask('/api/runs')).toMatchObject({ status: 500, body: expect.stringContaining('line 1') });
  expect((await ask('/')).status).toBe(200);
});

test('bad arguments exit with 2, and overwrite nothing', async () => {
  const { home, url } = await served();
  const refusals = {
    'Cannot listen on port': ['--port', new URL(url).port],
    '70000': ['--port', '70000'],
    'ends in .html': ['--export', join(home, 'log.jsonl')],
    'no run "last"': ['--export', join(home, 'run.html')],
    'no run "abc"': ['abc'],
  };
  for (const [cause, args] of Object.entries(refusals)) {
    const result = await solvitaJson(['view', '--home', home, ...args]);
    expect(result).toMatchObject({ exitCode: 2, json: { error: expect.stringContaining(cause) } });
  }
  expect(readdirSync(home)).toEqual([]);
});
