import type { Problem } from '../../problems/problem.ts';

/** The median rating of Codeforces problems by their letter in the round; later letters are as hard as the last. */
const byLetter = [900, 1300, 1700, 2000, 2400, 2600];

/** Rough equivalents, chosen and not measured: no problem has both a Codeforces rating and one of these grades. */
const byGrade = new Map<string, Record<string, number>>([
  ['codecontests', { easy: 1200, medium: 1700, hard: 2200, harder: 2600, hardest: 3000 }],
  ['leetcode', { easy: 800, medium: 1300, hard: 1900 }],
  ['atcoder', { easy: 800, medium: 1200, hard: 1900 }],
  ['codeforces', { easy: 800, medium: 1100, hard: 1600 }],
  ['apps', { introductory: 1000, interview: 1600, competition: 2200 }],
  ['aethercode', { easy: 1400, medium: 2100, hard: 2700, extreme: 3300 }],
]);

/** A problem's difficulty on the Codeforces scale: its own rating, or else what its source's grade stands for. */
export function ratingOf({ rating, difficulty = '' }: Pick<Problem, 'rating' | 'difficulty'>): number | undefined {
  if (rating !== undefined) return rating;
  const [scale = '', level = ''] = difficulty.toLowerCase().split(':');
  if (scale === 'atcoder' && /^-?\d+$/.test(level)) {
    return Math.min(3500, Math.max(800, 100 * Math.round((700 + 0.75 * Number(level)) / 100)));
  }
  if ((scale === 'codecontests' || scale === 'codeforces') && /^[a-z]$/.test(level)) {
    return byLetter[level.charCodeAt(0) - 'a'.charCodeAt(0)] ?? byLetter.at(-1);
  }
  const grades = byGrade.get(scale) ?? {};
  return Object.hasOwn(grades, level) ? grades[level] : undefined;
}
