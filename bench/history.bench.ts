import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { table } from '../src/cli/output.ts';
import { packagePath } from '../src/package-path.ts';
import { command, inScratch, measured } from './process.ts';
import { repeatHome } from './history/repeat.ts';

// npm run bench -- history [SET [FOLDER [PART…]]]: each command on a simulated history. FOLDER keeps it for next time.

const readAndParse = `import { createReadStream } from 'node:fs';
let rest = '';
for await (const chunk of createReadStream(process.argv[1], { encoding: 'utf8', highWaterMark: 1 << 18 })) {
  const lines = (rest + chunk).split('\\n');
  rest = lines.pop();
  for (const line of lines) JSON.parse(line);
}`;

const runs = '5318';

const parts: Record<string, string[][]> = {
  usual: [['replay'], ['replay', '--rate', '0.1'], ['why', 'last']],
  tenfold: [['replay'], ['why', 'last'], ['why', 'last', 'dijkstra']],
  // These start with no index and no archive.
  others: [
    ['why', 'last'],
    ['replay', '--rate', '0.01,0.02,0.1,0.2'],
    ['estimate', '--set', 'temperature=0.3'],
    ['sql', 'select 1'],
    ['sql', 'select role, avg(reward) from rewards group by role'],
    ['sql', 'select item, avg(reward) from choices where picked group by item'],
  ],
};

async function succeeding(args: string[]): ReturnType<typeof measured> {
  const result = await measured(args);
  if (result.exitCode !== 0) throw new Error(`${args.join(' ')}: ${result.stderr || result.stdout}`);
  return result;
}

async function homeFor(part: string, set: string, folder: string): Promise<string> {
  const [usual, tenfold] = [join(folder, runs), join(folder, 'tenfold')];
  if (!existsSync(usual)) await succeeding([command, 'simulate', set, '--problems', runs, '--home', usual]);
  if (part !== 'tenfold') return usual;
  if (!existsSync(tenfold)) repeatHome(usual, tenfold, 10);
  // The snapshot and the archive, as training leaves them.
  await Promise.all([['networks'], ['why', 'last']].map((args) => succeeding([command, ...args, '--home', tenfold])));
  return tenfold;
}

async function measurePart(part: string, home: string): Promise<void> {
  const log = join(home, 'log.jsonl');
  const derived = [
    'sql',
    'history',
    ...readdirSync(join(home, 'snapshots'))
      .filter((name) => name.startsWith('history'))
      .map((name) => join('snapshots', name)),
  ];
  if (part === 'others') for (const name of derived) rmSync(join(home, name), { recursive: true, force: true });
  const floor = await succeeding(['--input-type=module', '--eval', readAndParse, log]);
  const row = (name: string, { ms, cpuMs, peakMb }: typeof floor): (string | number)[] => [
    name,
    ms,
    (ms / floor.ms).toFixed(2),
    cpuMs,
    (cpuMs / floor.cpuMs).toFixed(2),
    peakMb,
  ];
  const rows = [row('read and parse the lines', floor)];
  for (const args of parts[part]!) rows.push(row(args.join(' '), await succeeding([command, ...args, '--home', home])));
  console.log(`\n${part}: ${Math.round(statSync(log).size / 1e6)} MB of simulated log`);
  console.log(table([['command', 'ms', 'ratio', 'CPU ms', 'ratio', 'peak MB'], ...rows]));
}

export async function run([set = packagePath('examples', 'tagged.yaml'), kept, ...wanted]: string[]): Promise<void> {
  await inScratch(async (scratch) => {
    for (const part of wanted.length > 0 ? wanted : Object.keys(parts))
      await measurePart(part, await homeFor(part, set, kept ?? scratch));
  });
}
