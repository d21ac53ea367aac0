import { useEffect, useState } from 'react';
import useSWR, { mutate, type SWRResponse } from 'swr';
import { Fault, messageOf, UsageError } from '../../errors.ts';
import type { Exported } from '../addresses.ts';

const embedded = document.getElementById('exported')?.textContent;

/** Set when the page is a file that `view --export` wrote. */
export const exported = embedded ? (JSON.parse(embedded) as Exported) : undefined;

export const canAsk = (address: string): boolean => !exported || address in exported.answers;

export async function ask<Answer>(address: string): Promise<Answer> {
  if (!canAsk(address)) throw new Error('This file holds one run. "solvita view" shows the rest of its home.');
  if (exported) return exported.answers[address] as Answer;
  const response = await fetch(address).catch((error: unknown) => {
    throw new Error(`"solvita view" does not answer: ${messageOf(error)}`);
  });
  const answer: unknown = await response.json();
  if (!response.ok) throw new (response.status < 500 ? UsageError : Fault)((answer as { error: string }).error);
  return answer as Answer;
}

/** A text never changes, and a refold is too dear to repeat unasked. */
const followsTheLog = (address: unknown): boolean => !/^\/api\/(texts|excerpts|refold)/.test(String(address));

export type Asked<Answer> = SWRResponse<Answer, Error>;

export function useAnswer<Answer>(address: string | null, { keepPreviousData = false } = {}): Asked<Answer> {
  return useSWR(address, ask<Answer>, {
    keepPreviousData,
    revalidateIfStale: followsTheLog(address),
    revalidateOnFocus: false,
    revalidateOnReconnect: false,
    shouldRetryOnError: false,
  });
}

const pollMs = 400;

/**
 * Refreshes what is on the screen whenever the log has grown, and says whether the server answers. It polls, because
 * a stream would hold one of the six connections that a browser shares among all its tabs.
 */
export function useLiveUpdates(): boolean {
  const [isConnected, setConnected] = useState(true);
  useEffect(() => {
    let seen = '';
    let timer = setTimeout(() => void poll(), pollMs);
    async function poll(): Promise<void> {
      if (!document.hidden) {
        const revision = await ask('/api/revision').then(JSON.stringify, () => '');
        setConnected(revision !== '');
        if (revision !== '' && revision !== seen) await mutate(followsTheLog);
        seen = revision;
      }
      timer = setTimeout(() => void poll(), pollMs);
    }
    return () => clearTimeout(timer);
  }, []);
  return isConnected;
}
