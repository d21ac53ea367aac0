import { APIError, type OpenAI } from 'openai';
import * as z from 'zod';
import { debug } from '../diagnostics.ts';
import { messageOf } from '../errors.ts';
import type { Role } from '../events/schemas/common.ts';
import type { ModelConfig, RoleConfig, Target } from './config.ts';
import { Connection, type Sleep } from './connection.ts';
import { adjustment, type Dialect, requestBody } from './dialect.ts';
import type { Completion, CompletionRequest, Message, Model } from './model.ts';
import { jsonOf, readReply, type Reply } from './response.ts';

const path = '/chat/completions';
const mostAdjustments = 8;

/** What is known of one model at one endpoint, whichever role uses it. */
interface Memory {
  dialect: Dialect;
  told: Set<string>;
}

export function openModel(config: ModelConfig, sleep?: Sleep): Model {
  const connections: Partial<Record<Role, Connection>> = {};
  const memories = new Map<string, Memory>();
  return {
    async complete(request) {
      const role = config.roles[request.role];
      const name = `${role.address.url} ${role.model}`;
      const memory = memories.get(name) ?? { dialect: {}, told: new Set() };
      memories.set(name, memory);
      return complete(request, role, (connections[request.role] ??= new Connection(role, sleep)), memory);
    },
  };
}

async function complete(
  request: CompletionRequest,
  config: RoleConfig,
  connection: Connection,
  memory: Memory,
): Promise<Completion> {
  const { model, prices } = config;
  const tell = (notice: string, topic = notice): void => {
    if (!memory.told.has(topic)) request.onNotice?.(`${model} ${notice}.`);
    memory.told.add(topic);
  };

  async function ask(client: OpenAI, signal: AbortSignal): Promise<Reply> {
    const headers = { 'X-Solvita-Purpose': encodeURI(request.purpose) };
    const thisCall: Dialect = {};
    for (let adjusted = 0; ; adjusted++) {
      const body = requestBody(config, request.messages, { ...memory.dialect, ...thisCall });
      try {
        return await readReply(await client.post(path, { body, headers, signal }).asResponse(), client);
      } catch (error) {
        const fix = adjusted < mostAdjustments ? adjustment(error, body) : undefined;
        if (!fix) throw error;
        Object.assign(fix.lasting ? memory.dialect : thisCall, fix.change);
        tell(fix.notice);
      }
    }
  }

  const started = performance.now();
  const { text, reasoning, finish, usage } = await connection.send({ ...request, path }, ask);
  debug('model replied', { model, purpose: request.purpose, usage, ms: Math.round(performance.now() - started) });
  if (!usage) tell('reports no token counts, so totals of tokens and cost are incomplete');
  else if (looksCut(request.messages, usage.prompt))
    tell(
      `read only ${usage.prompt} tokens of a longer prompt: the server seems to cut prompts. Raise the context size on the server (for Ollama, OLLAMA_CONTEXT_LENGTH)`,
      'cut prompt',
    );
  if (finish === 'content_filter') tell("had a reply stopped by the provider's content filter");
  return {
    model,
    text: connection.redactReply(text),
    ...(reasoning !== '' && { reasoning: connection.redactReply(reasoning) }),
    truncated: finish === 'length' || finish === 'model_length' || finish === 'max_tokens',
    usage,
    cost: usage && prices ? (usage.prompt * prices.prompt + usage.completion * prices.completion) / 1e6 : null,
  };
}

/** Prose comes to under 5 characters a token and code to less, once runs of one character count as one. */
function looksCut(messages: Message[], promptTokens: number): boolean {
  const characters = messages.reduce((sum, { content }) => sum + content.replace(/(.)\1+/gs, '$1').length, 0);
  return characters > 4000 && characters > 6 * promptTokens;
}

const ModelList = z.object({ data: z.array(z.object({ id: z.string() })) });

/** For `doctor`: asks each endpoint for its list of models, which costs nothing. One result per model in use. */
export function checkEndpoints(config: ModelConfig): Promise<{ ok: boolean; detail: string }[]> {
  const targets = [...Object.values(config.roles), ...(config.embeddings ? [config.embeddings] : [])];
  const distinct = new Map(targets.map((target) => [JSON.stringify([target.model, target.address]), target]));
  return Promise.all([...distinct.values()].map(check));
}

async function check(target: Target): Promise<{ ok: boolean; detail: string }> {
  const { model, address } = target;
  const connection = new Connection({ ...target, retries: 0, callMinutes: 1 / 6 });
  try {
    const names = await connection.send({ path: '/models' }, async (client, signal) => {
      try {
        const body = await jsonOf(await client.get('/models', { signal }).asResponse());
        return ModelList.safeParse(body).data?.data.map(({ id }) => id);
      } catch (error) {
        // Some servers have no list, and a restricted key may not be allowed to read it.
        if (error instanceof APIError && [400, 403, 404, 405, 501].includes(error.status as number)) return undefined;
        if (error instanceof APIError && /missing scopes/i.test(error.message)) return undefined;
        throw error;
      }
    });
    const answers = `${address.url} answers`;
    if (!names?.length) return { ok: true, detail: `${answers}, but lists no models, so ${model} is unchecked` };
    if (names.includes(model)) return { ok: true, detail: `${answers}, and lists ${model}` };
    // Aliases and Azure's deployments are not listed, and llama.cpp takes any name.
    const some = `${names.slice(0, 8).join(', ')}${names.length > 8 ? ', …' : ''}`;
    return { ok: true, detail: connection.redactReply(`${answers}, but does not list ${model}; it lists ${some}`) };
  } catch (error) {
    return { ok: false, detail: messageOf(error) };
  }
}
