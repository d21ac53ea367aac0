import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';

export interface EndpointRequest {
  purpose: string;
  /** The content of all messages, joined. */
  prompt: string;
  body: Record<string, any>;
  headers: IncomingHttpHeaders;
  /** With the query. */
  path: string;
}

export type RawAnswer =
  /** A completion, streamed if the request asks for that. Usage is characters / 4 unless it is given; null leaves it out. */
  | { content: string | null; fields?: object; finish?: string; usage?: object | null }
  /** Any response. A body that is not a string is sent as JSON. */
  | { status: number; body?: unknown; headers?: Record<string, string> }
  /** A stream of exactly these chunks, which then ends, stalls or breaks. */
  | { chunks: unknown[]; ending?: 'end' | 'stall' | 'break' };

type Answer = string | RawAnswer;

const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

function completion(answer: Extract<RawAnswer, { content: unknown }>, { body, prompt }: EndpointRequest): RawAnswer {
  const { content, fields, finish = 'stop' } = answer;
  const tokens = (text: string): number => Math.ceil(text.length / 4);
  const { usage = { prompt_tokens: tokens(prompt), completion_tokens: tokens(content ?? '') } } = answer;
  if (!body.stream) {
    const choices = [{ index: 0, message: { role: 'assistant', content, ...fields }, finish_reason: finish }];
    return { status: 200, body: { model: body.model, choices, usage } };
  }
  const chunk = (delta: object, reason: string | null = null): object => ({
    model: body.model,
    choices: [{ index: 0, delta, finish_reason: reason }],
  });
  const pieces = (content?.match(/[^]{1,200}/gu) ?? []).map((piece) => chunk({ content: piece }));
  const last = usage && body.stream_options?.include_usage ? [{ choices: [], usage }] : [];
  return {
    chunks: [chunk({ role: 'assistant', content: null, ...fields }), ...pieces, chunk({}, finish), ...last, '[DONE]'],
  };
}

function send(answer: Answer, request: EndpointRequest, response: ServerResponse): void {
  if (typeof answer === 'string') return send({ content: answer }, request, response);
  if ('content' in answer) return send(completion(answer, request), request, response);
  if ('status' in answer) {
    const type = typeof answer.body === 'string' ? 'text/html' : 'application/json';
    response.writeHead(answer.status, { 'content-type': type, ...answer.headers }).end(asText(answer.body));
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  for (const chunk of answer.chunks) response.write(`data: ${asText(chunk)}\n\n`);
  if (answer.ending === 'break') response.socket?.destroySoon();
  else if (answer.ending !== 'stall') response.end();
}

/**
 * An OpenAI-compatible server on loopback. The handler answers every POST; if it throws, the client gets a 400 with the message,
 * and does not retry. A GET lists the model of `env`, unless `onGet` answers it.
 */
export async function startEndpoint(
  handler: (request: EndpointRequest) => Answer | Promise<Answer>,
  onGet: (request: EndpointRequest) => Answer = () => ({ status: 200, body: { data: [{ id: 'test-model' }] } }),
  host = '127.0.0.1',
) {
  const requests: EndpointRequest[] = [];
  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = JSON.parse((await readText(incoming).catch(() => '')) || '{}');
    const request: EndpointRequest = {
      purpose: decodeURI(String(incoming.headers['x-solvita-purpose'] ?? '')),
      prompt: (body.messages ?? []).map((message: { content: string }) => message.content).join('\n\n'),
      body,
      headers: incoming.headers,
      path: incoming.url ?? '',
    };
    if (incoming.method === 'GET') return send(onGet(request), request, response);
    requests.push(request);
    try {
      send(await handler(request), request, response);
    } catch (error) {
      send({ status: 400, body: { error: { message: `The handler threw ${String(error)}` } } }, request, response);
    }
  }
  const server = createServer((incoming, response) => void serve(incoming, response));
  await once(server.listen(0, host), 'listening');
  const url = `http://${host}:${(server.address() as AddressInfo).port}/v1`;
  return {
    url,
    /** Every POST so far. */
    requests,
    env: { OPENAI_BASE_URL: url, OPENAI_API_KEY: 'sk-test-7f3a9c1e5b2d4086', SOLVITA_MODEL: 'test-model' },
    close: async (): Promise<void> => {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
