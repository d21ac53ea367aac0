import { once } from 'node:events';
import { statSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { Piscina } from 'piscina';
import { messageOf, UsageError } from '../errors.ts';
import type { Home } from '../events/home.ts';
import { packagePath } from '../package-path.ts';
import { builtFile, contentPolicy, documentOf } from './document.ts';
import { guard } from './guard.ts';
import type { Answer, Question } from './worker.ts';

const usualPort = 7605;

/** Changes whenever the log does. The page asks for it often, and for its data only then. */
export interface Revision {
  identity: string;
  bytes: number;
}

function revisionOf({ log }: Home): Revision {
  const { ino = 0, birthtimeMs = 0, size = 0 } = statSync(log.path, { throwIfNoEntry: false }) ?? {};
  return { identity: `${ino}-${birthtimeMs}`, bytes: size };
}

/** A fold of a long log takes seconds and never yields, so each kind of question has a thread to itself. */
function thread(options: { minThreads: number; idleTimeout: number }): Piscina<Question, Answer> {
  return new Piscina({ filename: packagePath('dist/viewer-worker.js'), maxThreads: 1, ...options });
}

function appOf(home: Home): Hono {
  const runs = thread({ minThreads: 1, idleTimeout: Infinity });
  const history = thread({ minThreads: 0, idleTimeout: 3_600_000 });
  const refolds = thread({ minThreads: 0, idleTimeout: 30_000 });
  const ask = (pool: typeof runs, address: string, signal?: AbortSignal): Promise<Answer> =>
    pool.run({ folder: home.folder, identity: revisionOf(home).identity, address }, { signal });
  const relay = async (c: Context, pool: typeof runs, signal?: AbortSignal): Promise<Response> => {
    const { status, json } = await ask(pool, c.req.url, signal);
    return new Response(json, { status, headers: { 'content-type': 'application/json' } });
  };
  // The index is read while the browser starts. A fault shows when the page asks.
  ask(runs, '/api/runs').catch(() => undefined);

  const [script, style] = [builtFile('page.js'), builtFile('page.css')];
  const head = '<link rel="stylesheet" href="/page.css" /><script type="module" src="/page.js"></script>';
  return new Hono()
    .use(guard, secureHeaders({ strictTransportSecurity: false, xFrameOptions: 'DENY' }))
    .get('/api/revision', (c) => c.json(revisionOf(home)))
    .get('/api/refold', (c) => relay(c, refolds, c.req.raw.signal))
    .get('/api/history/*', (c) => relay(c, history))
    .get('/api/*', (c) => relay(c, runs))
    .get('/page.js', (c) => c.body(script, 200, { 'content-type': 'text/javascript; charset=utf-8' }))
    .get('/page.css', (c) => c.body(style, 200, { 'content-type': 'text/css; charset=utf-8' }))
    .on('GET', ['/', '/runs/*', '/why/*', '/learning/*', '/evaluations/*'], (c) =>
      c.html(documentOf('Solvita', head), 200, { 'content-security-policy': contentPolicy("'self'") }),
    )
    .onError((error, c) => c.json({ error: messageOf(error) }, 500));
}

/** Serves a home on the loopback interface, and gives the address. Without a port: the usual one, or any that is free. */
export async function serve(home: Home, port?: number): Promise<string> {
  const server = createAdaptorServer({ fetch: appOf(home).fetch });
  const listen = async (on: number): Promise<unknown> => once(server.listen(on, '127.0.0.1'), 'listening');
  await listen(port ?? usualPort).catch((error: unknown) => {
    if (port === undefined) return listen(0);
    throw new UsageError(`Cannot listen on port ${port}: ${messageOf(error)}. With --port 0 a free one is chosen.`);
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
