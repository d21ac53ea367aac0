import type { DataOf } from '../../events/event.ts';
import type { Spend } from '../../projections/run/spend.ts';

export interface Budget {
  maxTokens?: number;
  maxCost?: number;
  maxMinutes?: number;
}

/** Why no further call may start, if a limit on tokens or cost says so. */
export function spentLimit(
  { maxTokens, maxCost }: Budget,
  { estimatedTokens, cost }: Pick<Spend, 'estimatedTokens' | 'cost'>,
): string | undefined {
  if (maxTokens !== undefined && estimatedTokens >= maxTokens)
    return `The limit of ${maxTokens} tokens is reached (${estimatedTokens} used).`;
  if (maxCost === undefined) return undefined;
  if (cost === null)
    return `The cost of a call is unknown, so the limit of ${maxCost} cannot be kept. Use --max-tokens.`;
  return cost >= maxCost ? `The cost limit of ${maxCost} is reached (${cost.toPrecision(3)} spent).` : undefined;
}

/** Aborts when the time is up, with the limit's message as its reason. */
export function timeLimit({ maxMinutes }: Budget, spentMs: number): AbortSignal {
  const controller = new AbortController();
  const msLeft = (maxMinutes ?? Infinity) * 60_000 - spentMs;
  const abort = (): void => controller.abort(`The limit of ${maxMinutes} minutes is reached.`);
  if (msLeft <= 0) abort();
  // A timer cannot hold more than 2^31 ms, which is 24 days.
  else if (msLeft < 2 ** 31) setTimeout(abort, msLeft).unref();
  return controller.signal;
}

/** A reason that is a string is a limit's message. Any other is an interrupt. */
export function stopFor(reason: unknown): DataOf<'RunStopped'> {
  return typeof reason === 'string' ? { cause: 'limit', reason } : { cause: 'interrupt', reason: 'Interrupted.' };
}
