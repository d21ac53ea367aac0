import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Learner } from '../src/actors/learning/learner.ts';
import { table } from '../src/cli/output.ts';
import { blobRefOf } from '../src/events/blobs.ts';
import { Home } from '../src/events/home.ts';
import { openRouter } from '../src/lab/route.ts';
import { simulate } from '../src/lab/simulate.ts';
import { warmStart } from '../src/lab/warm-start.ts';
import type { Embedder } from '../src/model/model.ts';
import { scratchFolder } from '../src/problems/files/scratch.ts';
import type { Problem } from '../src/problems/problem.ts';
import { seededRandom, seedOf } from '../src/random.ts';
import { command, measured } from './process.ts';
import { taggedProblems } from './learning/support.ts';

type Row = (string | number)[];

const simulatedRuns = 1000;
const rounds = 5;

/** Random vectors of the size of text-embedding-3-small's, which take as long to compare as real ones. */
const embedder: Embedder = {
  model: 'random',
  embed: async (texts) => texts.map((text) => Float32Array.from({ length: 1536 }, seededRandom(seedOf(text)))),
};

interface Cost {
  ms: number;
  cpuMs: number;
}

async function timed(work: () => Promise<unknown>): Promise<Cost> {
  const [began, usage] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(usage);
  return { ms: performance.now() - began, cpuMs: (user + system) / 1000 };
}

const inSeconds = ({ ms, cpuMs }: Cost): string =>
  `${(ms / 1000).toFixed(1)} s (${(cpuMs / 1000).toFixed(1)} s of CPU)`;

const quantile = (costs: Cost[], key: keyof Cost, share = 0.5): number =>
  costs.map((cost) => cost[key]).sort((one, other) => one - other)[Math.floor(share * (costs.length - 1))]!;

async function timeEach(name: string, queries: Problem[], work: (problem: Problem) => Promise<unknown>): Promise<Row> {
  const costs: Cost[] = [];
  for (const problem of queries) costs.push(await timed(() => work(problem)));
  const figures = [quantile(costs, 'ms'), quantile(costs, 'cpuMs'), quantile(costs, 'cpuMs', 0.95)];
  return [name, ...figures.map((ms) => ms.toFixed(1))];
}

async function timeRouting(home: Home, queries: Problem[], options: { embedder?: Embedder }): Promise<Row[]> {
  const kind = options.embedder ? 'embeddings' : 'lexical';
  const learner = await Learner.open(home, options);
  await Promise.all(queries.map(({ statement }) => home.blobs.put(statement)));
  const logged = await timeEach(`${kind}, drawn and logged`, queries, async ({ id, statement, tags }) => {
    const request = { of: 'skills', statement: blobRefOf(statement), tags } as const;
    await learner.choose({ run: kind, id, seed: 1, request });
  });
  await learner.close();
  const router = await openRouter(home, options);
  return [await timeEach(kind, queries, ({ statement, tags }) => router(statement, tags)), logged];
}

/** The two homes take turns, so that a change of load falls on both alike. */
async function timeCommand(name: string, args: string[], homes: [Home, Home]): Promise<Row> {
  const [empty, full]: [Cost[], Cost[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (const [at, { folder }] of homes.entries()) {
      const cost = await measured([command, ...args, '--home', folder], false);
      if (cost.exitCode !== 0) throw new Error(cost.stderr);
      (at === 0 ? empty : full).push(cost);
    }
  }
  const figures = (key: keyof Cost): number[] => [quantile(empty, key), quantile(full, key) - quantile(empty, key)];
  return [name, ...figures('ms'), ...figures('cpuMs')];
}

export async function run([path, count = '8017']: string[]): Promise<void> {
  if (path === undefined) return console.log('Give a set of tagged problems, and optionally how many to learn.');
  const set = await taggedProblems(path);
  const queries = set.splice(0, 200);
  // A set that is too short is repeated, with a line that makes each copy another problem.
  const learned = Array.from({ length: Number(count) }, (_, at) => {
    const problem = set[at % set.length]!;
    return { ...problem, statement: `${problem.statement}\n${at}` };
  });
  const homes: [Home, Home] = [new Home(scratchFolder()), new Home(scratchFolder())];
  const home = homes[1];
  const warming = await timed(() => warmStart(home, learned));
  const learner = await Learner.open(home);
  const simulating = await timed(() => simulate(learner, home.blobs, learned, { problems: simulatedRuns, seed: 1 }));
  await learner.close();
  console.log(`Warm start on ${count} problems: ${inSeconds(warming)}.`);
  console.log(`${simulatedRuns} simulated runs after it: ${inSeconds(simulating)}.`);
  console.log(`Log: ${(statSync(home.log.path).size / 1e6).toFixed(0)} MB.`);

  const statement = join(scratchFolder(), 'statement.md');
  writeFileSync(statement, queries[0]!.statement);
  const commands = [
    await timeCommand('route', ['route', statement], homes),
    await timeCommand('networks', ['networks'], homes),
  ];
  const routing = [...(await timeRouting(home, queries, {})), ...(await timeRouting(home, queries, { embedder }))];
  commands.push(await timeCommand('route, once the home holds vectors', ['route', statement], homes));
  console.log(table([['routing', 'median, ms', 'CPU, ms', 'CPU at the 95th percentile'], ...routing]));
  console.log(table([['command', 'empty home, ms', 'later by', 'empty home, CPU', 'more CPU'], ...commands]));
}
