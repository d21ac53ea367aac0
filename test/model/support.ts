import { onTestFinished } from 'vitest';
import { openModel } from '../../src/model/client.ts';
import { loadModelConfig } from '../../src/model/config.ts';
import type { CompletionRequest, ModelFlags } from '../../src/model/model.ts';
import { type EndpointRequest, type RawAnswer, startEndpoint } from '../support/endpoint.ts';
import { tempFolder } from '../support/folders.ts';

type Answer = string | RawAnswer;
type Script = Answer[] | ((request: EndpointRequest) => Answer | Promise<Answer>);

export const refusal = (status: number, error: object, headers?: Record<string, string>) => ({
  status,
  body: { error },
  headers,
});

/** The real client against a real server. A list of answers is given in turn, its last for ever. Waits are noted, not waited. */
export async function scripted(
  script: Script,
  options: {
    flags?: ModelFlags;
    env?: (url: string) => Record<string, string | undefined>;
    onGet?: (request: EndpointRequest) => Answer;
  } = {},
) {
  let turn = 0;
  const endpoint = await startEndpoint(
    Array.isArray(script) ? () => script[Math.min(turn++, script.length - 1)]! : script,
    options.onGet,
  );
  onTestFinished(() => endpoint.close());
  const env = { ...endpoint.env, ...options.env?.(endpoint.url) };
  const config = loadModelConfig({ flags: options.flags ?? {}, env, home: tempFolder() });
  const waits: number[] = [];
  const notices: string[] = [];
  const sleep = async (ms: number) => void waits.push(ms);
  const model = openModel(config, sleep);
  const ask = (request: Partial<CompletionRequest> = {}, through = model) =>
    through.complete({
      role: 'solver',
      purpose: 'draft',
      messages: [{ role: 'user', content: 'Add two numbers.' }],
      signal: new AbortController().signal,
      onNotice: (text) => notices.push(text),
      ...request,
    });
  return { ...endpoint, key: endpoint.env.OPENAI_API_KEY, config, ask, sleep, waits, notices };
}
