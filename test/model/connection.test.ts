import { once } from 'node:events';
import { createRequire } from 'node:module';
import { createServer, type AddressInfo } from 'node:net';
import { fetch } from 'undici';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Fault } from '../../src/errors.ts';
import { openModel } from '../../src/model/client.ts';
import { dispatcherFor } from '../../src/model/transport.ts';
import { refusal, scripted } from './support.ts';

const never = () => new Promise<string>(() => {});
const stalled = () => ({ chunks: [{ choices: [{ delta: { content: 'int' } }] }], ending: 'stall' as const });

describe('retries', () => {
  test('back off with jitter, and end', async () => {
    const { ask, waits, requests } = await scripted([refusal(503, { message: 'busy' })]);
    await expect(ask()).rejects.toThrow(/status 503: busy, after 6 tries/);
    expect(requests).toHaveLength(6);
    const shares = waits.map((wait, retry) => wait / (1000 * 2 ** retry));
    expect(shares.every((share) => share >= 0.5 && share <= 1)).toBe(true);
    expect(new Set(shares).size).toBeGreaterThan(1);
  });

  test('outlast a limit per minute, even one that is called a quota', async () => {
    const body = [{ error: { code: 429, message: 'You exceeded your current quota', status: 'RESOURCE_EXHAUSTED' } }];
    const { ask, waits } = await scripted([{ status: 429, body }]);
    await expect(ask()).rejects.toThrow(/rate limited \(status 429: You exceeded/);
    expect(waits.reduce((sum, wait) => sum + wait)).toBeGreaterThan(60_000);
  });

  test.each([
    { 'retry-after': '20' },
    { 'retry-after-ms': '20000', 'retry-after': '1' },
    { 'retry-after': 'Wed, 21 Oct 2015 07:28:20 GMT', date: 'Wed, 21 Oct 2015 07:28:00 GMT' },
  ])('wait as %j asks, and show it', async (headers) => {
    const { ask, waits, notices } = await scripted([refusal(429, { message: 'slow down' }, headers), 'ok']);
    expect((await ask()).text).toBe('ok');
    expect(waits).toEqual([expect.toSatisfy((wait) => wait >= 20_000 && wait <= 22_000)]);
    expect(notices).toEqual([expect.stringMatching(/slow down.*again in 2\d/)]);
  });

  test.each([
    [refusal(429, { code: 'insufficient_quota', message: 'Check your plan' }), /quota is spent.*Check your plan/],
    [refusal(429, { message: 'Rate limit exceeded: free-models-per-day' }), /quota is spent/],
    [refusal(402, { message: 'Insufficient Balance' }), /quota is spent/],
    [{ chunks: [{ error: { code: 402, message: 'No credit' } }] }, /quota is spent/],
    [refusal(429, { message: 'later' }, { 'retry-after': '10800' }), /wait of 3 hours/],
    [refusal(429, { message: 'Request too large for tokens per min' }), /--max-output-tokens/],
    [refusal(401, { message: 'Incorrect API key' }), /key was refused/],
    [{ status: 400, body: { object: 'error', message: 'The prompt is too long' } }, /prompt is too long/],
  ])('are not spent on %j', async (answer, reason) => {
    const { ask, requests } = await scripted([answer]);
    const error = await ask().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Fault);
    expect(error.message).toMatch(reason);
    expect(requests).toHaveLength(1);
  });

  test('give up early on a server that is not running', async () => {
    const { ask, close } = await scripted([]);
    await close();
    await expect(ask()).rejects.toThrow(/ECONNREFUSED.*after 3 tries.*server is running/);
  });

  test('are not spent on https to a plain server', async () => {
    const { ask, waits } = await scripted([], { env: (url) => ({ OPENAI_BASE_URL: url.replace('http', 'https') }) });
    await expect(ask()).rejects.toThrow(/no secure connection/);
    expect(waits).toEqual([]);
  });
});

describe('time', () => {
  test.each([never, stalled])('the deadline covers headers and body: %o', async (handler) => {
    const { ask } = await scripted(handler, { flags: { callMinutes: 0.1 / 60 } });
    await expect(ask()).rejects.toThrow(/no complete reply within 0.1 s, after 2 tries.*--call-minutes/);
  });

  test("310 s of silence is allowed, where undici's defaults give up", async () => {
    const clock = createRequire(import.meta.url)('undici/lib/util/timers.js');
    let answer!: (text: string) => void;
    const answered = new Promise<string>((resolve) => (answer = resolve));
    const { ask, url, requests } = await scripted(() => answered, { flags: { retries: 0 } });
    const ours = ask();
    const plain = fetch(url, { method: 'POST' }).catch((error) => error.cause.code);
    await vi.waitUntil(() => requests.length === 2, 10_000);
    for (let second = 0; second < 310; second++) clock.tick(1000);
    expect(await plain).toBe('UND_ERR_HEADERS_TIMEOUT');
    answer('ok');
    expect((await ours).text).toBe('ok');
  });

  test.each([never, stalled])('an abort ends a call with its reason: %o', async (handler) => {
    const controller = new AbortController();
    const { ask, requests } = await scripted(() => {
      setTimeout(() => controller.abort('stop'), 30);
      return handler();
    });
    await expect(ask({ signal: controller.signal })).rejects.toBe('stop');
    await expect(ask({ signal: controller.signal })).rejects.toBe('stop');
    expect(requests).toHaveLength(1);
  });

  test('an abort ends a wait', async () => {
    const controller = new AbortController();
    const { ask, config } = await scripted([refusal(429, {}, { 'retry-after': '600' })]);
    const onNotice = () => void setTimeout(() => controller.abort('stop'), 10);
    await expect(ask({ signal: controller.signal, onNotice }, openModel(config))).rejects.toBe('stop');
  });
});

describe('proxies', () => {
  /** Sends a request for a server of this test through the dispatcher that `baseUrl` gets; returns what the proxy saw. */
  async function seenByProxy(baseUrl: string, noProxy: string) {
    const seen: string[] = [];
    const proxy = createServer((socket) =>
      socket.once('data', (data) => {
        seen.push(String(data).split(' ')[0]!);
        socket.end('HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n');
      }),
    );
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => {
      proxy.close();
      vi.unstubAllEnvs();
    });
    vi.stubEnv('https_proxy', `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`);
    vi.stubEnv('no_proxy', noProxy);
    const { url } = await scripted([]);
    await fetch(url.replace('http', 'https'), { dispatcher: dispatcherFor(baseUrl) }).catch(() => {});
    return seen;
  }

  test('carry calls to a remote endpoint', async () => {
    expect(await seenByProxy('https://models.example/v1', '')).toEqual(['CONNECT']);
  });

  test('are passed by for NO_PROXY and for this machine', async () => {
    expect(await seenByProxy('https://models.example/v1', '127.0.0.1')).toEqual([]);
    expect(await seenByProxy('http://localhost:11434/v1', '')).toEqual([]);
  });
});
