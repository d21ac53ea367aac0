import { UsageError } from '../../errors.ts';
import type { ReadOptions } from '../reading.ts';
import { megabytesOf, millisecondsOf } from '../units.ts';

interface Kind {
  pattern: RegExp;
  convert: (amount: number, unit: string) => number | undefined;
  flag: string;
}

/** A label, then an amount and its unit, with only punctuation or a line break between. */
function limitPattern(label: string): RegExp {
  const gap = String.raw`[\s:：=|*_$\x60~–—-]{0,12}`;
  const amount = String.raw`(\d{1,3}(?:[, ]\d{3})+(?!\d)|\d{1,12}(?:[.,]\d{1,6})?)`;
  return new RegExp(
    String.raw`(?:${label})(?: per test(?: case)?| на тест)?(?: \((\w{1,12})\))?${gap}(?:(?:is|of) \$?)?${amount}[ *$]{0,4}(\p{L}*)`,
    'gimu',
  );
}

const time: Kind = {
  pattern: limitPattern(
    'time[ _-]?limit|^[ *_-]{0,4}(?:time|TL)(?=[*_]{0,2}:)|ограничение (?:по )?времени|時間制限|时间限制',
  ),
  convert: millisecondsOf,
  flag: '--time-limit',
};

const memory: Kind = {
  pattern: limitPattern(
    'mem(?:ory)?[ _-]?limit|^[ *_-]{0,4}(?:memory|ML)(?=[*_]{0,2}:)|ограничение (?:по )?памяти|メモリ制限|内存限制',
  ),
  convert: megabytesOf,
  flag: '--memory-limit',
};

function stated(
  text: string,
  { pattern, convert, flag }: Kind,
  givenUnit: string | undefined,
  isStrict: boolean,
): number | undefined {
  let unclear: RegExpExecArray | undefined;
  // Limits in a header come first, and a story may speak of a time limit of its own.
  const matches = [...text.replaceAll('\u00a0', ' ').matchAll(pattern)];
  const opensLine = (match: RegExpExecArray): boolean =>
    /(^|\n|[/|,;]|cpu|実行)[\s*_#>|-]*$/i.test(text.slice(Math.max(0, match.index - 12), match.index));
  for (const match of matches.sort((a, b) => Number(opensLine(b)) - Number(opensLine(a)))) {
    const [phrase, unitInLabel, digits, unitAfter] = match;
    if (!opensLine(match) && /limit of /i.test(phrase)) continue;
    const isGrouped = /^[1-9]\d{0,2}([, ]\d{3})+$/.test(digits!);
    const amount = Number(isGrouped ? digits!.replace(/[, ]/g, '') : digits!.replace(',', '.'));
    const value = convert(amount, unitAfter || unitInLabel || givenUnit || '');
    if (value) return value;
    if (opensLine(match) && /limit/i.test(phrase)) unclear ??= match;
  }
  if (!unclear || !isStrict) return undefined;
  const line = text.slice(0, unclear.index).split('\n').length;
  throw new UsageError(
    `line ${line}: "${unclear[0].trim()}" needs an amount above 0 and a unit; add one, or give ${flag}`,
  );
}

export type StatedLimits = Pick<ReadOptions, 'timeLimitMs' | 'memoryLimitMb'>;

/**
 * The limits that a statement gives; one that the options hold is not looked for. A limit with no unit is an error,
 * unless the statement is one of a published set, which its user cannot correct.
 */
export function statedLimits(text: string, options: ReadOptions, mode: 'strict' | 'lenient' = 'strict'): StatedLimits {
  return {
    timeLimitMs: options.timeLimitMs ?? stated(text, time, options.timeUnit, mode === 'strict'),
    memoryLimitMb: options.memoryLimitMb ?? stated(text, memory, options.memoryUnit, mode === 'strict'),
  };
}
