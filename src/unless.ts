import { addAbortListener } from 'node:events';

/** The promise's outcome, or the signal's reason if that comes first. */
export async function unless<Value>(signal: AbortSignal, promise: Promise<Value>): Promise<Value> {
  let listener: Disposable | undefined;
  const aborted = new Promise<never>((_, reject) => (listener = addAbortListener(signal, () => reject(signal.reason))));
  return Promise.race([promise, aborted]).finally(() => listener?.[Symbol.dispose]());
}
