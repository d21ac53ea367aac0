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

export function tokensText({ prompt, completion, complete }: Spend['tokens']): string {
  return complete || prompt + completion > 0 ? `${whole(prompt + completion)}${complete ? '' : '+'}` : 'unknown';
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
