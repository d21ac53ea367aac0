import { APIError, type OpenAI } from 'openai';
import { Stream } from 'openai/streaming';
import * as z from 'zod';
import { Failure } from './failure.ts';
import type { Completion } from './model.ts';
import { longestReply } from './replies/answer.ts';

const Parts = z.array(z.object({ text: z.string().optional() }));
const Said = z.object({
  content: z.union([z.string(), Parts.transform((parts) => parts.map(({ text }) => text ?? '').join(''))]).nullish(),
  reasoning_content: z.string().nullish().catch(null),
  reasoning: z.string().nullish().catch(null),
});
const Tokens = z.int().nonnegative();
const Usage = z.object({ prompt_tokens: Tokens.positive(), completion_tokens: Tokens, total_tokens: Tokens.nullish() });

/** A whole response and a chunk of a stream differ only in `message` against `delta`. */
const Piece = z.object({
  choices: z
    .array(z.object({ message: Said.nullish(), delta: Said.nullish(), finish_reason: z.string().nullish() }))
    .nullish(),
  usage: Usage.nullish().catch(null),
});

/** How OpenRouter, vLLM and DeepSeek say that the server gave up halfway. */
const brokenOff = new Set(['error', 'abort', 'insufficient_system_resource']);

export interface Reply {
  text: string;
  reasoning: string;
  finish: string | undefined;
  usage: Completion['usage'];
}

export function checked<T>(value: unknown, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new Failure(`the response is not of the API's shape (${z.prettifyError(parsed.error)})`, { retries: 2 });
}

/** The JSON of a response with a good status, which may still be a web page or an error. */
export async function jsonOf(response: Response): Promise<unknown> {
  const text = await response.text();
  let body: { error?: object } | null;
  try {
    body = JSON.parse(text) as typeof body;
  } catch {
    const advice = 'Check the base URL: most end in /v1.';
    throw new Failure(`the response is not JSON (${text || 'it is empty'})`, { retries: 2, advice });
  }
  if (body?.error) throw new APIError(undefined, body.error, undefined, response.headers);
  return body;
}

function add(reply: Reply, piece: unknown): void {
  const { choices, usage } = checked(piece, Piece);
  const choice = choices?.[0];
  const said = choice?.delta ?? choice?.message;
  reply.text += said?.content ?? '';
  reply.reasoning += said?.reasoning_content || said?.reasoning || '';
  reply.finish = choice?.finish_reason || reply.finish;
  if (!usage) return;
  // Some providers bill reasoning, and count it in the total, but leave it out of completion_tokens.
  const completion = Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens);
  reply.usage = { prompt: usage.prompt_tokens, completion };
}

/** Reads what came, a stream or one document, since not every server streams when asked to. */
export async function readReply(response: Response, client: OpenAI): Promise<Reply> {
  const reply: Reply = { text: '', reasoning: '', finish: undefined, usage: null };
  if (response.headers.get('content-type')?.includes('event-stream')) {
    await readStream(Stream.fromSSEResponse(response, new AbortController(), client), reply);
    if (!reply.finish) throw new Failure('the stream ended before the reply did');
  } else {
    const body = await jsonOf(response);
    checked(body, z.object({ choices: z.array(z.object({ message: z.object({}) })).min(1) }));
    add(reply, body);
  }
  if (brokenOff.has(reply.finish ?? '')) throw new Failure(`the server broke the reply off (${reply.finish})`);
  return reply;
}

async function readStream(stream: Stream<unknown>, reply: Reply): Promise<void> {
  try {
    for await (const piece of stream) {
      add(reply, piece);
      if (reply.text.length + reply.reasoning.length <= longestReply) continue;
      reply.finish = 'length';
      return;
    }
  } catch (error) {
    // A finished reply is paid for: losing the usage that follows it is no reason to buy it again.
    if (reply.finish) return;
    // JSON.parse quotes a cut of its input, in which a key could no longer be recognised.
    throw error instanceof SyntaxError ? new Failure('the stream holds a chunk that is not JSON') : error;
  }
}
