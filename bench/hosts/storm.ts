import { appendFileSync, copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Home } from '../../src/events/home.ts';
import { start } from '../../src/events/log.ts';
import { packagePath } from '../../src/package-path.ts';
import { seededRandom } from '../../src/random.ts';
import { solvita } from '../../test/support/cli.ts';
import { startEndpoint } from '../../test/support/endpoint.ts';
import { startNats } from '../../test/support/nats.ts';
import { replying } from '../../test/support/script.ts';
import { smallProblem, smallSolve } from '../../test/support/small-problem.ts';
import { audit, type Call } from './audit.ts';
import { buildNetwork, hubAddress, type Machine } from './network.ts';

const killsPerProblem = 5;
/** The next fault comes after this many events, or this long, so that faults fall all over the work on any machine. */
const pace = { events: 9, ms: 4000 };
/** Long enough for many faults to land in the middle of a call. */
const callMs = 3000;
const largestN = 1500;

/** Keeps a command running on its machine until it exits with 0. */
function supervise(args: string[], { prefix }: Machine, env: Record<string, string>, transcript: string) {
  let child: ReturnType<typeof solvita> | undefined;
  let isUp = false;
  let isWanted = true;
  const said: string[] = [];
  const done = (async () => {
    for (let failures = 0; isWanted;) {
      child = solvita(args, { prefix, env });
      child.stderr.on('data', (chunk: Buffer) => {
        isUp ||= /^(Serving|Training) /m.test(chunk.toString());
        said.push(chunk.toString());
        appendFileSync(transcript, chunk);
      });
      const { exitCode } = await child;
      isUp = false;
      if (exitCode === 0) return;
      failures = exitCode === undefined ? 0 : failures + 1;
      if (failures === 100) throw new Error(`${args[0]} keeps failing. See ${transcript}.`);
      if (exitCode !== undefined) await sleep(500);
    }
  })();
  return {
    said,
    done,
    /** Only a process that is at work counts as killed. */
    kill: (): boolean => isUp && !(isUp = false) && child!.kill('SIGKILL'),
    stop(): Promise<void> {
      isWanted = false;
      child?.kill('SIGKILL');
      return done;
    },
  };
}

/** Trains on five machines while processes are killed and cables cut. */
export async function trainInStorm(folder: string, wantedKills: number, seed: number) {
  const random = seededRandom(seed);
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)]!;
  const problems = Array.from({ length: Math.ceil(wantedKills / killsPerProblem) }, (_, at) =>
    smallProblem(`p${at}`, largestN),
  );
  const [set, config] = [join(folder, 'set.jsonl'), join(folder, 'small.conf')];
  writeFileSync(set, problems.map((problem) => JSON.stringify(problem)).join('\n'));
  // At this limit the small problems' largest tests, and their suites, go through the object store.
  writeFileSync(config, `include "nats.conf"\nmax_payload: 65536\n`);
  copyFileSync(packagePath('nats.conf'), join(folder, 'nats.conf'));

  const { machines, remove } = await buildNetwork(5);
  const [serverMachine, ...clients] = machines as [Machine, Machine, ...Machine[]];
  const server = await startNats({ folder, config, host: serverMachine.address, prefix: serverMachine.prefix });
  const calls: Call[] = [];
  const reply = replying(smallSolve(largestN));
  let isStormOver = false;
  const endpoint = await startEndpoint(
    async (request) => {
      calls.push({ prompt: request.prompt, time: Date.now() });
      // The training must not end before the last fault.
      const isLast = request.purpose === 'repair' && request.prompt.includes(problems.at(-1)!.statement);
      do await sleep(callMs);
      while (isLast && !isStormOver);
      return reply(request);
    },
    undefined,
    hubAddress,
  );

  const home = new Home(join(folder, 'home'));
  const env = { SOLVITA_HOME: home.folder, SOLVITA_NATS: server.url };
  const train = ['train', set, '--jobs', '12', '--seed', '1', '--actors', 'none'];
  const coordinator = supervise(train, clients[0], env, join(folder, 'coordinator.txt'));
  const workers = ['planner,solver,oracle', 'solver,hacker', 'planner,oracle,hacker'].map((roles, at) =>
    supervise(['actor', roles], clients[at + 1]!, { ...env, ...endpoint.env }, join(folder, `worker-${at}.txt`)),
  );

  const cut = new Map<Machine, Promise<unknown>>();
  function partition(): boolean {
    const machine = pick(machines);
    if (cut.has(machine)) return false;
    // One kind loses everything. In the other the server still hears the machine, which still reaches the model.
    const isOneWay = machine !== serverMachine && random() < 0.5;
    const change = (isCut: boolean): Promise<unknown> =>
      isOneWay ? serverMachine.ignore(machine, isCut ? 'add' : 'del') : machine.plug(isCut ? 'down' : 'up');
    const ms = 1000 + 19_000 * random() ** 2;
    const healed = change(true)
      .then(() => sleep(ms))
      .then(() => change(false));
    cut.set(
      machine,
      healed.finally(() => cut.delete(machine)),
    );
    return true;
  }
  async function killServer(): Promise<boolean> {
    await server.kill();
    await sleep(1000 * random() ** 2);
    await server.start();
    return true;
  }
  const faults = {
    worker: () => pick(workers).kill(),
    coordinator: () => coordinator.kill(),
    server: killServer,
    partition,
  };
  const deck = ['worker', 'worker', 'worker', 'coordinator', 'coordinator', 'server', 'server', 'partition'] as const;
  const counts = { worker: 0, coordinator: 0, server: 0, partition: 0 };

  // Whatever has once been seen in the log must stay there.
  let seen = start;
  let rewrites = 0;
  const look = (): number => {
    if (!home.log.holds(seen)) [rewrites, seen] = [rewrites + 1, start];
    return (seen = home.log.read(seen, () => true)).seq;
  };
  try {
    while (counts.worker + counts.coordinator + counts.server < wantedKills) {
      const [events, time] = [look() + pace.events, Date.now() + pace.ms];
      do await sleep(20 + 100 * random());
      while (look() < events && Date.now() < time);
      const kind = pick([...deck]);
      if (await faults[kind]()) counts[kind]++;
    }
    const eventsInStorm = look();
    isStormOver = true;
    await Promise.all(cut.values());
    await coordinator.done;
    look();
    const found = await audit(home, calls);
    const announced = [...coordinator.said.join('').matchAll(/^(p\d+): AC/gm)].map(([, id]) => id!);
    const lost = rewrites + announced.filter((id) => !found.scored.includes(id)).length;
    return { ...found, counts, eventsInStorm, lost, problems: problems.length, calls: calls.length };
  } finally {
    isStormOver = true;
    await Promise.all([coordinator, ...workers].map((command) => command.stop()));
    await Promise.all([server.kill(), endpoint.close()]);
    remove();
  }
}
