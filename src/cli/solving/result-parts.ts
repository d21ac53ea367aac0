import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { costText } from '../../lab/report/wording.ts';
import type { RunResult } from '../../projections/run/result.ts';

/** Writes a result where the user can open it, and gives the path back. */
export function saved(path: string, content: string): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

function tokensOf({ recorded, tokens: { prompt, completion, complete }, cost }: RunResult): string {
  if (recorded) return 'none: the replies are recorded';
  if (!complete && prompt + completion === 0) return 'not reported by the endpoint';
  const counts = `${prompt.toLocaleString('en')} in, ${completion.toLocaleString('en')} out`;
  return `${counts}${complete ? '' : ', and more that the endpoint did not report'}${cost ? `; cost ${costText(cost)}` : ''}`;
}

/** What the JSON of every kind of run says of the run itself. */
export function accountOf({ run, status, finished, stopped, calls, tokens, cost, seconds }: RunResult): object {
  return { run, status, finished, stopped, calls, tokens, cost, seconds };
}

export function spendRows(result: RunResult): string[][] {
  const calls = [
    ['  calls', `${result.calls}, of which ${result.sequentialCalls} in sequence`],
    ['  tokens', tokensOf(result)],
  ];
  return [...(result.calls > 0 ? calls : []), ['  time', `${result.seconds.toFixed(1)} s`], ['  run', result.run]];
}
