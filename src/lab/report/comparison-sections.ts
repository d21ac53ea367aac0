import type { Comparison } from '../../projections/batch/comparison.ts';
import { passes } from '../../projections/batch/results.ts';
import type { PairedTest } from '../../projections/batch/statistics.ts';
import type { Section } from './section.ts';
import { duration, fraction, points, pValueText, some, span, spendText, titleOf } from './wording.ts';

const header = ['A', 'B', 'only A', 'only B', 'B − A, points', '95% interval', "McNemar's exact test"];

function row(name: string, test: PairedTest): (string | number)[] {
  const { first, second, onlyFirst, onlySecond, difference, interval, pValue } = test;
  const change = [points(difference), span(interval, points), pValueText(pValue)];
  return [name, fraction(first), fraction(second), onlyFirst, onlySecond, ...change];
}

export function comparisonSections(comparison: Comparison): Section[] {
  const { first, second, strict, checked, changes, pairs, unpaired, altered } = comparison;
  const isRated = pairs.some((pair) => pair.first.rating !== null);
  const caveats: [string, string[]][] = [
    ['Scored in A only, and left out', unpaired.first],
    ['Scored in B only, and left out', unpaired.second],
    ['Their tests, limits or other details differ between the two sets', altered],
  ];
  return [
    {
      rows: [first, second].map((batch, index) => [
        'AB'.charAt(index),
        `${titleOf(batch)}${batch.status === 'finished' ? '' : `, ${batch.status}`}`,
        `${spendText(batch)}, ${duration(batch.seconds)}`,
      ]),
    },
    {
      title: 'Settings that differ',
      header: ['setting', 'A', 'B'],
      rows: changes.map((change) => [change.setting, change.first, change.second]),
    },
    {
      title: 'pass@1',
      header: ['', ...header],
      rows: [row('strict', strict), row('under the Oracle', checked)],
      estimates: [strict, checked],
    },
    {
      title: 'By rating',
      header: ['rating', ...header],
      estimates: comparison.byRating,
      rows: isRated ? comparison.byRating.map((group) => row(group.name, group)) : [],
    },
    {
      title: 'By tag',
      text: ['These tests are not corrected for their number.'],
      header: ['tag', ...header],
      estimates: comparison.byTag,
      rows: comparison.byTag.map((group) => row(group.name, group)),
    },
    {
      title: 'Solved by one of them',
      header: ['problem', 'A', 'B', "A's run", "B's run"],
      rows: pairs
        .filter((pair) => passes(pair.first) !== passes(pair.second))
        .map(({ first: a, second: b }) => [a.id, a.verdict ?? '', b.verdict ?? '', a.run ?? '', b.run ?? '']),
    },
    {
      title: 'Caveats',
      text: caveats.filter(([, ids]) => ids.length > 0).map(([text, ids]) => `${text} (${ids.length}): ${some(ids)}.`),
    },
  ];
}
