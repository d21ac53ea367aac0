import { APIError } from 'openai';
import * as z from 'zod';
import { messageOf } from '../errors.ts';
import type { Address } from './address.ts';

/** Why one request failed, and whether another is worth sending. Its message may hold a key until it is redacted. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly outlook: {
      /** The most retries that this kind of failure deserves. */
      retries: number;
      /** What the user can do. */
      advice?: string;
      /** The wait that the endpoint asked for. */
      waitMs?: number | undefined;
      /** The first pause of the back-off, if not a second. */
      backoffMs?: number;
    } = { retries: Infinity },
  ) {
    super(message);
  }
}

const Said = z.object({ message: z.string().min(1) }).transform(({ message }) => message);
// FastAPI's errors also echo the request, which names every option: only the place and the message are kept.
const Detail = z.array(z.object({ loc: z.array(z.unknown()), msg: z.string() }));
const Explanation = z.union([
  z.string(),
  Said,
  z
    .object({ detail: Detail })
    .transform(({ detail }) => detail.map(({ loc, msg }) => `${loc.join('.')}: ${msg}`).join('; ')),
]);

/** The endpoint's own words for an error. */
export function explanationOf(error: APIError): string {
  return Explanation.safeParse(error.error).data ?? JSON.stringify(error.error) ?? '';
}

function askedWaitMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  // A date is read against the server's own clock, since ours may differ.
  const now = Date.parse(headers?.get('date') ?? '') || Date.now();
  const waits = [
    parseFloat(headers?.get('retry-after-ms') ?? ''),
    Number(after || NaN) * 1000,
    Date.parse(after) - now,
  ];
  const wait = waits.find((ms) => !Number.isNaN(ms));
  return wait === undefined ? undefined : Math.max(0, wait);
}

function refusal(error: APIError, address: Address): Failure {
  // An error inside a stream, or under status 200, may carry its status as a code.
  const status = error.status ?? (Number(error.code) || undefined);
  const said = `${status === undefined ? 'an error' : `status ${status}`}: ${explanationOf(error) || 'no reason given'}`;
  const final = (what: string, advice?: string): Failure => new Failure(`${what} (${said})`, { retries: 0, advice });
  const waitMs = askedWaitMs(error.headers);
  const body = JSON.stringify(error.error) ?? '';

  const isDaily = status === 429 && waitMs === undefined && /per.?day|daily/i.test(body);
  if (status === 402 || isDaily || /insufficient_quota|credit balance is too low/.test(body))
    return final('the quota is spent', 'Add credit, or wait until the quota is renewed.');
  if (status === 401 || status === 403) {
    const variable = address.keyVariable ?? 'the variable that apiKeyEnv names in the config file';
    return address.key === undefined
      ? final('access was refused', `If the endpoint needs a key, set ${variable}.`)
      : final('the key was refused', `Check ${variable}, and that the key may use this model.`);
  }
  if (status === 404)
    return final(
      'not found',
      address.azure
        ? 'Check the endpoint and the API version, and that the model is the name of a deployment.'
        : 'Check the name of the model, and the base URL: most end in /v1.',
    );
  if (status === 429 && /request too large/i.test(body))
    return final('the request exceeds the rate limit by itself', 'Lower --max-output-tokens.');
  // llama.cpp gives this as a server error.
  if (/too large to process/.test(body))
    return final('a text is too long for the model', 'Lower embeddings.maxInputBytes in the config file.');
  // Rate limits are counted by the minute, so the pauses must add up to more than one.
  if (status === 429) return new Failure(`rate limited (${said})`, { retries: Infinity, waitMs, backoffMs: 5000 });
  if (status === undefined || status === 408 || status === 409 || (status >= 500 && status !== 501))
    return new Failure(said, { retries: Infinity, waitMs });
  const location = error.headers?.get('location')?.split('?')[0];
  if (location) return final(`redirected to ${location}`, 'If you trust that address, make it the base URL.');
  return final('the request was refused');
}

export function failureOf(error: unknown, address: Address): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof APIError && (error.status ?? error.error) !== undefined) return refusal(error, address);
  let root = error;
  while (root instanceof Error && root.cause instanceof Error) root = root.cause;
  const code = (root as NodeJS.ErrnoException | undefined)?.code ?? '';
  const reason = messageOf(root) || code;
  if (code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE') return new Failure('the response is too large', { retries: 0 });
  if (/CERT|SSL|UNABLE_TO_VERIFY/.test(code))
    return new Failure(`no secure connection (${reason})`, {
      retries: 0,
      advice: 'Check that the server speaks https. NODE_EXTRA_CA_CERTS names a private certificate authority.',
    });
  if (code === 'ECONNREFUSED' || code === 'ENOTFOUND')
    return new Failure(`no connection (${reason})`, {
      retries: 2,
      advice: 'Check the base URL, and that the server is running.',
    });
  return new Failure(`the connection failed (${reason})`);
}
