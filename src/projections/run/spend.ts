import type { Logged } from '../../events/event.ts';

/** What a run, or many, has used. Rejected replies count. */
export interface Spend {
  calls: number;
  promptCharacters: number;
  /** The tokens that the endpoint reported. `complete` is false if some call reported none. */
  tokens: { prompt: number; completion: number; complete: boolean };
  /** Reported tokens, and four characters a token for the other calls: what a limit is held against. */
  estimatedTokens: number;
  /** Null if some call's cost is unknown. */
  cost: number | null;
  /** Time at work, without the pauses between a stop and its resumption. */
  ms: number;
  lastTime?: number;
}

export const noSpend: Spend = {
  calls: 0,
  promptCharacters: 0,
  tokens: { prompt: 0, completion: 0, complete: true },
  estimatedTokens: 0,
  cost: 0,
  ms: 0,
};

export function spendAfter(spend: Spend, event: Logged): Spend {
  const lastTime = Date.parse(event.time);
  const elapsed = event.type === 'RunResumed' ? 0 : Math.max(0, lastTime - (spend.lastTime ?? lastTime));
  const timed = { ...spend, ms: spend.ms + elapsed, lastTime };
  if (event.type !== 'ModelReplied') return timed;

  const { usage, cost, promptCharacters, replyCharacters } = event.data;
  const tokens = usage ? usage.prompt + usage.completion : Math.ceil((promptCharacters + replyCharacters) / 4);
  return {
    ...timed,
    calls: spend.calls + 1,
    promptCharacters: spend.promptCharacters + promptCharacters,
    tokens: {
      prompt: spend.tokens.prompt + (usage?.prompt ?? 0),
      completion: spend.tokens.completion + (usage?.completion ?? 0),
      complete: spend.tokens.complete && usage !== null,
    },
    estimatedTokens: spend.estimatedTokens + tokens,
    cost: spend.cost === null || cost === null ? null : spend.cost + cost,
  };
}
