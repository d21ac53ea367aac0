import type { Refold, Replay } from '../../lab/replay.ts';
import type { ItemChange, Pair } from '../../projections/refold/difference.ts';
import { table } from '../output.ts';
import { indented, paragraphs, percent, signed } from '../format.ts';

function arrow<State>({ before, after }: Pair<State>, show: (state: State) => string | number): string {
  return `${before === null ? 'absent' : show(before)} → ${after === null ? 'absent' : show(after)}`;
}

function section(heading: string, head: string[], rows: string[][]): string | false {
  return rows.length > 0 && `${heading}\n${indented(table([head, ...rows]))}`;
}

function retirements(items: ItemChange[]): string {
  const only = (side: 'before' | 'after', other: 'before' | 'after'): string =>
    items
      .filter((item) => item[side]?.retired && !item[other]?.retired)
      .map(({ role, id }) => `${role}/${id}`)
      .join(', ');
  const [retired, restored] = [only('after', 'before'), only('before', 'after')];
  return [retired && `Newly retired: ${retired}`, restored && `No longer retired: ${restored}`]
    .filter(Boolean)
    .join('\n');
}

function whatMoved({ items, skills, links, routings }: Refold, top: number): string {
  const movedItems = items.filter(({ before, after }) => before?.bias !== after?.bias);
  const movedSkills = skills.filter(
    ({ before, after }) => before?.standing !== after?.standing || before?.weight !== after?.weight,
  );
  return paragraphs(
    section(
      `Items: the bias of ${movedItems.length} of ${items.length} moved.`,
      ['item', 'bias', 'rank'],
      movedItems
        .slice(0, top)
        .map((item) => [
          `${item.role}/${item.id}`,
          arrow(item, ({ bias }) => signed(bias)),
          arrow(item, ({ rank }) => rank),
        ]),
    ),
    retirements(items),
    section(
      `Skills: ${movedSkills.length} of ${skills.length} moved.`,
      ['skill', 'standing', 'weight of links', 'rank'],
      movedSkills
        .slice(0, top)
        .map((skill) => [
          skill.id,
          arrow(skill, ({ standing }) => standing.toFixed(2)),
          arrow(skill, ({ weight }) => weight.toFixed(1)),
          arrow(skill, ({ rank }) => rank),
        ]),
    ),
    section(
      `Links: ${links.moved} of ${links.compared} moved.`,
      ['from', 'through', 'to', 'w_qm · w_ms'],
      links.largest.map((link) => [link.name, link.kind, link.skill, arrow(link, (weight) => weight.toFixed(3))]),
    ),
    section(
      `Routings: the best skills of ${routings.differing} of ${routings.compared} would differ.`,
      ['problem', 'run', 'in', 'out'],
      routings.largest.map(({ problemId, run, gained, lost }) => [problemId, run, gained.join(', '), lost.join(', ')]),
    ) ||
      (routings.compared > 0 && `Routings: all ${routings.compared} keep their best skills.`),
  );
}

function sweepTable(results: Refold[]): string {
  const rows = results.map(({ label, routings, predictionError, items, digest }) => [
    label,
    `${routings.differing} of ${routings.compared}`,
    percent(routings.share),
    predictionError?.toFixed(4) ?? '',
    items.filter(({ after }) => after?.retired).length,
    digest.slice(0, 12),
  ]);
  return table([
    ['variation', 'routings that differ', 'best skills changed', 'prediction error', 'retired', 'digest'],
    ...rows,
  ]);
}

function heading({ operation, events, digest, comparedWith, results }: Replay): string {
  if (operation === 'refold') {
    const how = results.length === 1 ? `with ${results[0]!.label}` : `in ${results.length} ways`;
    return `Refolded ${events} events ${how}.\nThe choices stay the logged ones, with importance-weighted gradients. "solvita estimate" says how a policy would fare.`;
  }
  if (events < comparedWith.position)
    return `Rebuilt ${events} of ${comparedWith.position} events. Changes are from the live weights to these.`;
  return `Rebuilt ${events} events. The weights ${digest === comparedWith.digest ? 'equal the live ones, bit for bit' : 'differ from the live ones; delete snapshots/ in the home'}.`;
}

export function replayText(replay: Replay, top: number, plot?: string): string {
  const { results, simulatedRuns, savedAs, notes, digest } = replay;
  const facts = [
    ...notes,
    simulatedRuns > 0 && `The history holds ${simulatedRuns} simulated runs.`,
    results.length === 1 && `Digest: ${digest}`,
    savedAs !== null && `Kept. To use it: --networks ${savedAs}`,
    plot !== undefined && `Plot: ${plot}`,
  ];
  return paragraphs(
    heading(replay),
    results.length === 1 ? whatMoved(results[0]!, top) : sweepTable(results),
    facts.filter(Boolean).join('\n'),
  );
}
