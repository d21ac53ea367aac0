import { APIError } from 'openai';
import type { RoleConfig } from './config.ts';
import { explanationOf } from './failure.ts';
import type { Message } from './model.ts';

/** How a model's requests differ from the standard one. It is learned from refusals, never from the model's name. */
export interface Dialect {
  temperature?: false;
  reasoning_effort?: false;
  stream_options?: false;
  stream?: false;
  limitName?: 'max_completion_tokens' | false;
  ceiling?: number;
}

interface Adjustment {
  change: Dialect;
  notice: string;
  /** False where only this prompt was at fault. */
  lasting: boolean;
}

export function requestBody(config: RoleConfig, messages: Message[], dialect: Dialect): Record<string, unknown> {
  const { limitName = 'max_tokens', ceiling = Infinity } = dialect;
  const streams = dialect.stream !== false;
  return {
    model: config.model,
    messages,
    ...(dialect.temperature !== false && { temperature: config.temperature }),
    ...(dialect.reasoning_effort !== false && config.reasoningEffort && { reasoning_effort: config.reasoningEffort }),
    ...(limitName && { [limitName]: Math.min(config.maxOutputTokens, ceiling) }),
    ...(streams && { stream: true }),
    ...(streams && dialect.stream_options !== false && { stream_options: { include_usage: true } }),
  };
}

const statedCeiling = /(?:at most|less than or equal to|\[1,|<=|>) ?`?(\d+)/;

/** What to change after `sent` was refused, if the refusal names something that it holds. Each change removes or lowers that thing. */
export function adjustment(error: unknown, sent: Record<string, unknown>): Adjustment | undefined {
  if (!(error instanceof APIError) || (error.status !== 400 && error.status !== 422)) return undefined;
  const said = explanationOf(error);
  const lasting = (change: Dialect, notice: string): Adjustment => ({ change, notice, lasting: true });
  const options = [
    'stream_options',
    'reasoning_effort',
    'temperature',
    'max_tokens',
    'max_completion_tokens',
    'stream',
  ];
  const held = options.filter((option) => option in sent);
  const named =
    held.find((option) => option === error.param) ??
    held.find((option) => new RegExp(`\\b${option.replaceAll('_', '[_. ]?')}\\b`, 'i').test(said));
  const limit = Number(sent.max_tokens ?? sent.max_completion_tokens);
  const isLimit = named?.startsWith('max_') === true;

  if (/context (length|window|size|limit)|max_new_tokens/i.test(said) && said.match(/\d+/g)?.includes(String(limit))) {
    const notice = `has no room for ${limit} output tokens after this prompt; the reply gets what is left`;
    return { change: { limitName: false }, notice, lasting: false };
  }
  if (isLimit) {
    const ceiling = Number(statedCeiling.exec(said)?.[1]);
    if (ceiling >= 256 && ceiling < limit) return lasting({ ceiling }, `gives at most ${ceiling} output tokens`);
    if (named === 'max_tokens')
      return lasting({ limitName: 'max_completion_tokens' }, 'refuses max_tokens; sending max_completion_tokens');
    return lasting({ limitName: false }, "refuses a limit on output tokens; the server's own limit applies");
  }
  return named ? lasting({ [named]: false }, `refuses ${named}; going on without it`) : undefined;
}
