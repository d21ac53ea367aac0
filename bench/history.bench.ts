import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { table } from '../src/cli/output.ts';
import { packagePath } from '../src/package-path.ts';
import { command, inScratch, measured } from './formats/process.ts';

// npm run bench -- history [SET [FOLDER [RUNS…]]]: each command on simulated histories. FOLDER keeps them for next time.

const readAndParse = `import { createReadStream } from 'node:fs';
let rest = '';
for await (const chunk of createReadStream(process.argv[1], { encoding: 'utf8', highWaterMark: 1 << 18 })) {
  const lines = (rest + chunk).split('\\n');
  rest = lines.pop();
  for (const line of lines) JSON.parse(line);
}`;

const byRole = 'select role, avg(reward) from rewards group by role';

/** The usual size also gets the commands that have no target of their own. */
function commandsFor(isUsual: boolean): string[][] {
  const always = [['replay'], ['replay', '--rate', '0.1'], ['why', 'last'], ['why', 'last', 'dijkstra']];
  if (!isUsual) return always;
  return [
    ...always,
    ['replay', '--rate', '0.01,0.02,0.1,0.2'],
    ['estimate', '--set', 'temperature=0.3'],
    ['sql', 'select 1'],
    ['sql', byRole],
    ['sql', 'select item, avg(reward) from choices where picked group by item'],
  ];
}

async function succeeding(args: string[]): ReturnType<typeof measured> {
  const result = await measured(args);
  if (result.exitCode !== 0) throw new Error(`${args.join(' ')}: ${result.stderr || result.stdout}`);
  return result;
}

async function measureHistory(set: string, folder: string, runs: string): Promise<void> {
  const home = join(folder, runs);
  const log = join(home, 'log.jsonl');
  if (!existsSync(log)) await succeeding([command, 'simulate', set, '--problems', runs, '--home', home]);
  rmSync(join(home, 'sql'), { recursive: true, force: true });
  const floor = await succeeding(['--input-type=module', '--eval', readAndParse, log]);
  const rows = [['read and parse the lines', floor.ms, '1.00', floor.cpuMs, floor.peakMb]];
  for (const args of commandsFor(Number(runs) < 10_000)) {
    const { ms, cpuMs, peakMb } = await succeeding([command, ...args, '--home', home]);
    rows.push([args.join(' '), ms, (ms / floor.ms).toFixed(2), cpuMs, peakMb]);
  }
  console.log(`\n${runs} simulated runs, ${Math.round(statSync(log).size / 1e6)} MB of log`);
  console.log(table([['command', 'ms', 'ratio', 'CPU ms', 'peak MB'], ...rows]));
}

export async function run([set = packagePath('examples', 'tagged.yaml'), kept, ...sizes]: string[]): Promise<void> {
  await inScratch(async (scratch) => {
    for (const runs of sizes.length > 0 ? sizes : ['5318', '53180']) await measureHistory(set, kept ?? scratch, runs);
  });
}
