import { counted } from '../../counted.ts';
import type { Interval, Rate } from '../../projections/batch/statistics.ts';
import type { BatchSummary } from '../../projections/batch/summary.ts';

export const kindNames: Record<BatchSummary['kind'], string> = {
  train: 'Training',
  eval: 'Evaluation',
  diagnose: 'Diagnosis',
};

export const percent = (share: number | null): string => (share === null ? '–' : `${(100 * share).toFixed(1)}%`);

export const points = (share: number | null): string =>
  share === null ? '–' : `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)}`;

export const span = (interval: Interval | null, format = percent): string => interval?.map(format).join(' to ') ?? '–';

export const fraction = ({ count, of, share }: Rate): string => `${percent(share)} (${count} of ${of})`;

export const pValueText = (p: number): string => (p < 0.0001 ? 'p < 0.0001' : `p = ${Number(p.toPrecision(2))}`);

export const costText = (cost: number): string => (cost < 1 ? String(Number(cost.toPrecision(3))) : cost.toFixed(2));

export function duration(seconds: number): string {
  if (seconds < 90) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function spendText({ calls, tokens, cost }: Pick<BatchSummary, 'calls' | 'tokens' | 'cost'>): string {
  const used = `${tokens.complete ? '' : 'at least '}${counted(tokens.prompt + tokens.completion, 'token')}`;
  return `${counted(calls, 'call')}, ${used}${cost ? `, cost ${costText(cost)}` : ''}`;
}

export function titleOf({ kind, batch, name }: BatchSummary): string {
  return `${kindNames[kind]} ${name === null ? batch : `${name} (${batch})`}`;
}

/** The first few of a list that may be long. */
export function some(ids: string[], most = 12): string {
  return `${ids.slice(0, most).join(', ')}${ids.length > most ? ` and ${ids.length - most} more` : ''}`;
}
