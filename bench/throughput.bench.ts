import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { table } from '../src/cli/output.ts';
import { Home } from '../src/events/home.ts';
import { start } from '../src/events/log.ts';
import { startEndpoint } from '../test/support/endpoint.ts';
import { startNats } from '../test/support/nats.ts';
import { cpp, draft, kadane, replying } from '../test/support/script.ts';
import { smallProblem, smallSolve } from '../test/support/small-problem.ts';
import { timed } from './hosts/timing.ts';

// `npm run bench -- throughput`: 32 problems in flight and a scripted model that takes 1 s a call, against the least time
// that the delay and the cores allow. Programs come from the compile cache, which leaves the most to Solvita's own code.

const inFlight = 32;
const workloads = [
  { name: 'eval --single-pass', problems: 480, callsInSequence: 1 },
  { name: 'train', problems: 32, callsInSequence: 3 },
];

export async function run(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'solvita-bench-'));
  const server = await startNats({ folder });
  const reply = replying({ ...smallSolve(), draft: draft(kadane()), 'plain-draft': cpp(kadane()) });
  let delayMs = 0;
  const endpoint = await startEndpoint(async (request) => (await sleep(delayMs), reply(request)));
  async function batch(command: string, count: number, more: string[] = []) {
    const home = new Home(mkdtempSync(join(folder, 'home-')));
    const set = home.path('set.jsonl');
    writeFileSync(set, Array.from({ length: count }, (_, at) => JSON.stringify(smallProblem(`p${at}`))).join('\n'));
    const args = [...command.split(' '), set, '--jobs', String(inFlight), '--seed', '1', ...more];
    const result = await timed(args, { ...endpoint.env, SOLVITA_HOME: home.folder });
    if (result.json.passed !== count) throw new Error(`Only ${result.json.passed} of ${count} passed.`);
    return { ...result, events: home.log.read(start, () => true).seq };
  }
  try {
    await batch('train', 1);
    delayMs = 1000;
    const rows = [];
    for (const { name, problems, callsInSequence } of workloads) {
      const local = await batch(name, problems);
      const onNats = await batch(name, problems, ['--nats', server.url]);
      const byDelay = (problems / inFlight) * callsInSequence;
      const byCores = local.cpuSeconds / availableParallelism();
      const against = ({ seconds }: { seconds: number }): string =>
        `${seconds.toFixed(1)} (${Math.round((100 * Math.max(byDelay, byCores)) / seconds)}%)`;
      const pace = Math.round(local.events / local.seconds);
      rows.push([name, problems, byDelay.toFixed(1), byCores.toFixed(1), against(local), against(onNats), pace]);
    }
    const head = [
      'command',
      'problems',
      'delay allows, s',
      'cores allow, s',
      'in one process, s',
      'on NATS, s',
      'events/s',
    ];
    console.log(table([head, ...rows]));
  } finally {
    await Promise.all([endpoint.close(), server.kill()]);
    rmSync(folder, { recursive: true, force: true });
  }
}
