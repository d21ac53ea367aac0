import { counted } from '../../counted.ts';
import { excerpt } from '../../excerpt.ts';
import type { ItemSummary, NetworksSummary } from '../../projections/networks/summary.ts';
import { command, type CommonOptions, homePath } from '../command.ts';
import { signed } from '../format.ts';
import { networksOption } from '../learning-options.ts';
import { report, table } from '../output.ts';

const shownAtEachEnd = 5;

function itemRow({
  id,
  kind,
  uses,
  meanReward,
  bias,
  retired,
  failures,
  finding = '',
}: ItemSummary): (string | number)[] {
  const origin = `from ${counted(failures, 'failure')}: ${excerpt(finding.replaceAll(/\s+/g, ' '), 120)}`;
  const remarks = [...(retired ? ['retired'] : []), ...(failures > 0 ? [origin] : [])];
  return [`  ${id}`, kind, uses, uses === 0 ? '' : signed(meanReward, 2), signed(bias, 2), remarks.join('; ')];
}

function describeGraph({ problems, analyses, contrasts, skills }: NetworksSummary['graph']): string {
  const heading = `Skill graph. Skills: ${skills.length}; problems: ${problems}; analyses: ${analyses}; contrasts: ${contrasts}.`;
  const moved = skills.filter(({ offers, weight }) => offers > 0 || weight > 0);
  if (moved.length === 0) return heading;
  const rows = moved.map(({ id, offers, worth, standing, weight }) => [
    `  ${id}`,
    offers,
    signed(worth, 2),
    standing.toFixed(2),
    weight.toFixed(1),
  ]);
  if (rows.length > 2 * shownAtEachEnd) rows.splice(shownAtEachEnd, rows.length - 2 * shownAtEachEnd, ['  …']);
  return `${heading}\n${table([['  skill', 'offers', 'worth', 'standing', 'weight of links'], ...rows])}`;
}

function describe({ digest, roles, graph, checkpoints, simulatedRuns }: NetworksSummary): string {
  const parts = Object.entries(roles).map(([role, { items }]) =>
    table([[role, 'kind', 'uses', 'mean', 'bias'], ...items.map(itemRow)]),
  );
  parts.push(describeGraph(graph));
  if (checkpoints.length > 0) parts.push(`Checkpoints: ${checkpoints.map(({ name }) => name).join(', ')}`);
  if (simulatedRuns > 0) parts.push(`These networks have learned from ${simulatedRuns} simulated runs.`);
  return [...parts, `Digest: ${digest}`].join('\n\n');
}

export const networks = command('networks', 'show what the four roles have learned', 'networks', 'networks --json')
  .addOption(networksOption())
  .action(async (options: CommonOptions & { networks?: string }) => {
    const { Home } = await import('../../events/home.ts');
    const { inspect } = await import('../../actors/learning/inspect.ts');
    const { summarise } = await import('../../projections/networks/summary.ts');
    const inspection = await inspect(new Home(homePath(options)), options.networks);
    // Once a library is logged, the digest is that of the log alone, which a replay can match.
    if (inspection.networks.graph.skills.length === 0) inspection.updateLibrary();
    const summary = summarise(inspection.networks);
    report(options, summary, () => describe(summary));
  });
