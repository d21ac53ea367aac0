import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { table } from '../src/cli/output.ts';
import { packagePath } from '../src/package-path.ts';
import { jsonLines, taggedSet } from '../test/support/tagged.ts';
import { command, inScratch, measured } from './process.ts';
import { repeatHome } from './history/repeat.ts';

// `npm run bench -- commands [COPIES]`: the commands on the demo's home, and on one with its runs COPIES times over
// and 8,000 made-up problems studied. A first call has no snapshot or index to start from.

const example = (name: string): string => packagePath('examples/stress', name);
const stress = ['--reference', example('brute.cpp'), '--no-model', '--seed', '1'];

function commandsOn(set: string, scratch: () => string): Record<string, () => string[]> {
  return {
    runs: () => ['runs'],
    show: () => ['show', 'last'],
    resume: () => ['resume', 'last'],
    networks: () => ['networks'],
    route: () => ['route', example('problem.yaml')],
    why: () => ['why', 'last'],
    replay: () => ['replay', '--rate', '0.1'],
    estimate: () => ['estimate', '--of', 'planner', '--set', 'epsilon=0.2'],
    sql: () => ['sql', 'select count(*) from calls'],
    report: () => ['report'],
    'log verify': () => ['log', 'verify'],
    'view --export': () => ['view', '--export', `${scratch()}.html`],
    doctor: () => ['doctor'],
    demo: () => ['demo'],
    judge: () => ['judge', example('problem.yaml'), example('solution.cpp')],
    hack: () => ['hack', example('problem.yaml'), example('solution.cpp'), ...stress],
    tests: () => ['tests', example('problem.yaml'), ...stress, '-o', scratch()],
    'train --warm-start': () => ['train', set, '--warm-start'],
  };
}

async function seconds(args: string[], home: string): Promise<string> {
  const { ms, exitCode, stderr } = await measured([command, ...args, '--home', home], false);
  // `doctor` exits with 3 where no model is set.
  if (exitCode! > 1 && args[0] !== 'doctor') throw new Error(`${args.join(' ')}: ${stderr}`);
  return (ms / 1000).toFixed(2);
}

export async function run([copies = '1000']: string[]): Promise<void> {
  await inScratch(async (folder) => {
    const [small, large, few, many] = ['small', 'large', 'few.jsonl', 'many.jsonl'].map((name) => join(folder, name));
    writeFileSync(few!, jsonLines(taggedSet(10, 2)));
    writeFileSync(many!, jsonLines(taggedSet(8000)));
    await seconds(['demo'], small!);
    repeatHome(small!, large!, Number(copies));
    const studied = await seconds(['train', many!, '--warm-start'], large!);
    const megabytes = Math.round(statSync(join(large!, 'log.jsonl')).size / 1e6);
    console.log(
      `Seconds. The large log has ${3 * Number(copies)} runs and ${megabytes} MB; studying took ${studied} s.`,
    );

    let outputs = 0;
    const rows = [['', 'small, first', 'small', 'large, first', 'large']];
    rows.push(['node -e 0', '', ((await measured(['-e', '0'], false)).ms / 1000).toFixed(2)]);
    for (const [name, args] of Object.entries(commandsOn(few!, () => join(folder, `output${outputs++}`)))) {
      const row = [name];
      for (const home of [small!, small!, large!, large!]) row.push(await seconds(args(), home));
      rows.push(row);
    }
    console.log(table(rows));
  });
}
