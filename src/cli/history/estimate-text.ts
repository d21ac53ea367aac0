import { counted } from '../../counted.ts';
import type { Estimation, PolicyEstimate } from '../../lab/estimate.ts';
import type { Estimated } from '../../projections/estimate/estimator.ts';
import type { Subject } from '../../projections/estimate/evaluation.ts';
import { table } from '../output.ts';
import { paragraphs, percent, signed } from '../format.ts';

export function subjectName(subject: Subject): string {
  const names = { skills: 'slate of skills', family: "Oracle's family", route: "order of the Hacker's routes" };
  return (names as Record<string, string>)[subject] ?? `${subject}'s advice`;
}

const cells = ({ value, interval: [low, high] }: Estimated): string[] => [
  signed(value),
  `${signed(low)} to ${signed(high)}`,
];

function verdictOf({ interval: [low, high] }: Estimated): string {
  return low > 0 ? 'better' : high < 0 ? 'worse' : 'no clear difference';
}

function one({
  label,
  estimates,
  refusal,
  method,
  samples,
  unrewarded,
  effectiveSamples,
  outside,
  unsupported,
}: PolicyEstimate): string {
  if (!estimates) return `No estimate for "${label}". ${refusal}`;
  const { doublyRobust, selfNormalised, ips, logged, gain } = estimates;
  const counts = `${counted(samples, 'rewarded choice')}${unrewarded > 0 ? ` (${unrewarded} more had no reward)` : ''}`;
  const rows = [
    ['', 'value', '95% interval'],
    ['as logged', ...cells(logged)],
  ];
  if (method === 'mean')
    return `${table(rows)}\n\n${counts}. The policy "${label}" makes them just as they were logged.`;
  rows.push(
    [`${label}, doubly robust`, ...cells(doublyRobust)],
    ['  self-normalised', ...cells(selfNormalised)],
    ['  IPS', ...cells(ips)],
    ['gain', ...cells(gain), verdictOf(gain)],
  );
  return `${table(rows)}\n\n${counts}, worth ${Math.round(effectiveSamples)} of this policy's own.\nOf its choices, the log cannot judge ${percent(unsupported)}; ${percent(outside)} are outside the logged pool.`;
}

function sweep(results: PolicyEstimate[]): string {
  const rows = results.map(({ label, value, interval, method, estimates, effectiveSamples, unsupported }) => [
    label,
    ...(value === null || interval === null ? ['refused', ''] : cells({ value, interval })),
    ...(estimates && method !== 'mean'
      ? [...cells(estimates.gain), verdictOf(estimates.gain)]
      : ['', '', estimates ? 'as logged' : '']),
    Math.round(effectiveSamples),
    percent(unsupported),
  ]);
  return paragraphs(
    table([['policy', 'value', '95% interval', 'gain', '95% interval', '', 'effective samples', 'unjudged'], ...rows]),
    results.flatMap(({ label, refusal }) => (refusal === null ? [] : [`${label}: ${refusal}`])).join('\n'),
  );
}

export function estimateText({ of, results, simulatedRuns }: Estimation, plot?: string): string {
  return paragraphs(
    `Mean reward for the ${subjectName(of)}${simulatedRuns > 0 ? `, in a history with ${simulatedRuns} simulated runs` : ''}`,
    results.length === 1 ? one(results[0]!) : sweep(results),
    plot !== undefined && `Plot: ${plot}`,
  );
}
