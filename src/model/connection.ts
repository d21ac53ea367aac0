import { setTimeout } from 'node:timers/promises';
import OpenAI, { APIError, type ClientOptions } from 'openai';
import { fetch } from 'undici';
import { debug } from '../diagnostics.ts';
import { Fault } from '../errors.ts';
import { excerpt } from '../excerpt.ts';
import { secretsOf } from './address.ts';
import type { Target } from './config.ts';
import { Failure, failureOf } from './failure.ts';
import { dispatcherFor } from './transport.ts';

export type Sleep = (ms: number, signal: AbortSignal | undefined) => Promise<void>;

interface Call {
  path: string;
  signal?: AbortSignal | undefined;
  onNotice?: ((text: string) => void) | undefined;
  beforeRetry?: (() => Promise<void>) | undefined;
}

const longestWaitMs = 15 * 60_000;
const longestBackoffMs = 60_000;
const longestTimerMs = 2 ** 31 - 1;

class Client extends OpenAI {
  /** The library keeps only a body's `error` field; vLLM, Gemini and FastAPI put the reason elsewhere. */
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    const first = (Array.isArray(body) ? body[0] : body) as { error?: unknown } | undefined;
    return APIError.generate(status, { error: first?.error ?? first ?? text }, text, headers);
  }
}

function clientFor({ address }: Target): OpenAI {
  const { url, key, login, azure, query } = address;
  return new Client({
    baseURL: url,
    // The constructor insists on a key, even for a server that wants none.
    apiKey: key ?? 'none',
    adminAPIKey: null,
    defaultQuery: query,
    defaultHeaders: {
      ...(azure && { 'api-key': key }),
      ...(login !== undefined && { authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
    },
    maxRetries: 0,
    timeout: longestTimerMs,
    logLevel: 'off',
    fetch: fetch as unknown as ClientOptions['fetch'],
    // A redirect would carry the prompt, and Azure's key header, to a host that the user never named.
    fetchOptions: { dispatcher: dispatcherFor(url), redirect: 'manual' } as unknown as ClientOptions['fetchOptions'],
  });
}

function redacted(text: string, secrets: string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text);
}

function duration(ms: number): string {
  const [size, unit] = ms >= 7_200_000 ? [3_600_000, 'hours'] : ms >= 120_000 ? [60_000, 'minutes'] : [1000, 's'];
  return `${Number((ms / size).toFixed(1))} ${unit}`;
}

/** One model at one endpoint. Every request gets its deadline, its retries and its redaction here. */
export class Connection {
  private readonly client: OpenAI;
  private readonly secrets: string[];

  constructor(
    private readonly target: Target,
    private readonly sleep: Sleep = (ms, signal) => setTimeout(ms, undefined, { signal }),
  ) {
    this.client = clientFor(target);
    this.secrets = secretsOf(target.address);
  }

  /** For what a model wrote. Local servers are given stand-in keys such as "x", "EMPTY" or "1234", which a program may well contain. */
  redactReply(text: string): string {
    return redacted(
      text,
      this.secrets.filter((secret) => !/^(.{0,5}|[a-z]{1,11}|\d{1,10})$/i.test(secret)),
    );
  }

  async send<T>(call: Call, request: (client: OpenAI, signal: AbortSignal) => Promise<T>): Promise<T> {
    const { model, address, retries } = this.target;
    const spent = new Map<number, number>();
    for (let retry = 0; ; retry++) {
      const outcome = await this.attempt(call.signal, request);
      if (!(outcome instanceof Failure)) return outcome.value;

      const { advice, waitMs = 0, backoffMs = 1000, retries: deserved } = outcome.outlook;
      const secrets = this.secrets.filter(({ length }) => length > 3);
      const reason = excerpt(redacted(outcome.message, secrets).replace(/\s+/g, ' '), 600);
      const where = `${model} at ${address.url}${call.path}`;
      debug('request failed', { where, reason, retry });
      if (waitMs > longestWaitMs)
        throw new Fault(`${where}: ${reason}. The endpoint asks for a wait of ${duration(waitMs)}; go on after that.`);
      const alike = spent.get(deserved) ?? 0;
      if (retry >= retries || alike >= deserved) {
        const tries = retry > 0 ? `, after ${retry + 1} tries` : '';
        throw new Fault(`${where}: ${reason}${tries}.${advice ? ` ${advice}` : ''}`);
      }
      spent.set(deserved, alike + 1);

      // Jitter keeps parallel calls from coming back together.
      const backoff = Math.min(backoffMs * 2 ** retry, longestBackoffMs) * (0.5 + Math.random() / 2);
      const pause = outcome.outlook.waitMs === undefined ? backoff : waitMs * (1 + Math.random() / 10);
      call.onNotice?.(`${model}: ${reason}. Trying again in ${duration(pause)}.`);
      await this.sleep(Math.ceil(pause), call.signal).finally(() => call.signal?.throwIfAborted());
      await call.beforeRetry?.();
    }
  }

  private async attempt<T>(
    signal: AbortSignal | undefined,
    request: (client: OpenAI, signal: AbortSignal) => Promise<T>,
  ): Promise<{ value: T } | Failure> {
    signal?.throwIfAborted();
    const deadlineMs = Math.min(this.target.callMinutes * 60_000, longestTimerMs);
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    const timer = globalThis.setTimeout(abort, deadlineMs);
    signal?.addEventListener('abort', abort);
    try {
      return { value: await request(this.client, controller.signal) };
    } catch (error) {
      signal?.throwIfAborted();
      if (!controller.signal.aborted) return failureOf(error, this.target.address);
      // A request that ran out of time may have been billed, so it gets one more chance only.
      const advice = 'If the model is just slow, raise --call-minutes.';
      return new Failure(`no complete reply within ${duration(deadlineMs)}`, { retries: 1, advice });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }
}
