import type { Spend } from '../../projections/run/spend.ts';

const formatter = (options: Intl.NumberFormatOptions): ((value: number) => string) => {
  const format = new Intl.NumberFormat('en', options);
  return (value) => format.format(value);
};

const decimals = { minimumFractionDigits: 3, maximumFractionDigits: 3 };

export const whole = formatter({ maximumFractionDigits: 0 });
export const decimal = formatter(decimals);
export const signed = formatter({ ...decimals, signDisplay: 'exceptZero' });
export const significant = formatter({ maximumSignificantDigits: 5 });

const moments = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
export const moment = (time: string): string => moments.format(new Date(time));

/** A moment of a run, counted from its start. */
export function clock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  if (seconds < 60) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function tokensText({ prompt, completion, complete }: Spend['tokens']): string {
  return complete || prompt + completion > 0 ? `${whole(prompt + completion)}${complete ? '' : '+'}` : 'unknown';
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
