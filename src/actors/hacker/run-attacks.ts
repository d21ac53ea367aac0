import * as z from 'zod';
import { Route } from '../../events/schemas/common.ts';
import { AttackPlan, type Finding } from '../../events/schemas/hacker.ts';
import { Code, Test, TestOutcome } from '../../events/schemas/programs.ts';
import { excerpt } from '../../excerpt.ts';
import { workThrough } from '../../judge/suite.ts';
import type { PlainJob } from '../job.ts';
import { Ground } from '../testing/ground.ts';
import { minimise, shrinkWhile } from '../testing/minimise.ts';
import { type Sanitizer, sanitizerFor } from '../testing/sanitizers.ts';
import { loadTest } from '../testing/stored-tests.ts';
import { TestBed } from '../testing/test-bed.ts';
import { analystsWeapons, modelFreeWeapons } from './arsenal.ts';
import { type Hit, Hunt, shots } from './hunt.ts';

const Task = z.object({
  round: z.string(),
  program: z.string(),
  code: Code,
  rival: z.object({ id: z.string(), code: Code }).optional(),
  ground: Ground,
  seed: z.int(),
  seconds: z.number(),
  exhaustTime: z.boolean(),
  /** A test that the program is already known to fail. It only needs shrinking. */
  known: z.object({ test: Test, verdict: TestOutcome.shape.verdict }).optional(),
  /** The analyst's attacks. Without them, the attacks that need no model run. */
  analyst: z.object({ plan: AttackPlan, order: z.array(Route) }).optional(),
});
type Task = z.infer<typeof Task>;

interface Range {
  bed: TestBed;
  hunt: Hunt;
  reportOn: Sanitizer;
}

/** A sanitized build can be thirty times slower, so it gets a time of its own. */
const sanitizingMs = 3000;

/** A report is only a lead. It becomes a hit if the normal build fails on the input, shrunk so that the reference can answer. */
async function sanitize({ bed, hunt, reportOn }: Range): Promise<Hit | undefined> {
  const isLate = bed.effort.allowance(sanitizingMs);
  const tried = await workThrough(hunt.specimens, bed.tools.judge.cores, async (input, stop) => {
    const isSuspect = (await reportOn(input)) !== undefined;
    if (isSuspect || isLate()) stop();
    return isSuspect;
  });
  const [suspect] = tried.flatMap(([input, isSuspect]) => (isSuspect ? input : [])).sort((a, b) => a.length - b.length);
  if (suspect === undefined) return undefined;
  const least = await shrinkWhile(bed, suspect, async (text) => (await reportOn(text)) !== undefined);
  const ruling = await hunt.confirm(least, {
    name: 'sanitizer',
    route: 'semantic',
    cause: 'It has undefined behaviour.',
  });
  if (typeof ruling === 'object') return ruling;
  hunt.leads.push({ kind: 'sanitizer', input: excerpt(least, 1000), report: (await reportOn(least)) ?? '' });
  return undefined;
}

export async function withoutModel(
  range: Range,
  { code, seed, exhaustTime }: Pick<Task, 'code' | 'seed' | 'exhaustTime'>,
): Promise<Hit | undefined> {
  const { bed, hunt } = range;
  const weapons = await modelFreeWeapons(bed, await bed.tools.blobs.get(code.text), seed);
  // Small inputs come first: they are quick, and a failure on one is easy to read.
  const small = weapons.filter(({ route }) => route === 'semantic');
  return (
    (await hunt.fire(small, shots.opening)) ??
    (await hunt.fire(weapons, shots.usual)) ??
    (await sanitize(range)) ??
    (exhaustTime ? hunt.fire(weapons, Infinity) : undefined)
  );
}

async function inCascade(
  range: Range,
  { plan, order }: NonNullable<Task['analyst']>,
  seed: number,
): Promise<Hit | undefined> {
  const { bed, hunt } = range;
  const arsenals = await Promise.all(order.map((route) => analystsWeapons(bed, plan, route, seed)));
  for (const [index, route] of order.entries()) {
    const weapons = arsenals[index];
    if (!weapons) hunt.facts(route).failedCompiles++;
    const hit = weapons && (await hunt.fire(weapons, Infinity));
    if (hit) return hit;
  }
  return sanitize(range);
}

async function knownHit({ bed, hunt }: Range, { test, verdict }: NonNullable<Task['known']>): Promise<Hit | undefined> {
  const route = test.kind === 'maximal' ? 'stress' : 'semantic';
  return hunt.believed({
    failing: await loadTest(test, bed.tools.blobs),
    verdict,
    weapon: { name: test.kind, route, cause: `It fails a test (${test.label}).` },
  });
}

async function findingOf({ bed, reportOn }: Range, task: Task, { failing, verdict, weapon }: Hit): Promise<Finding> {
  const canShrink = bed.spec !== undefined || bed.validators.length > 0;
  const program = await bed.program(task.code);
  const least = canShrink ? await minimise(bed, program, failing, verdict) : failing;
  const report = verdict === 'WA' || verdict === 'RE' ? await reportOn(least.input) : undefined;
  const unchanged = least.input === failing.input ? task.known?.test : undefined;
  return {
    test: unchanged ?? (await bed.store(least, 'hack', `hack: ${weapon.name}`)),
    verdict: verdict === 'undecided' || verdict === 'skipped' ? 'WA' : verdict,
    route: weapon.route,
    attack: weapon.name,
    cause: report === undefined ? weapon.cause : `The sanitizers report: ${report}`,
  };
}

export const runAttacks: PlainJob<Task> = {
  role: 'hacker',
  name: 'attack',
  task: Task,

  async perform(task, tools) {
    const { round, code, known, analyst } = task;
    const bed = await TestBed.open(task.ground, tools);
    const [program, rival] = await Promise.all([bed.program(code), task.rival && bed.program(task.rival.code)]);
    const deadline = performance.now() + 1000 * task.seconds;
    // The seconds that a user gives `hack` are by the clock.
    const isLate = task.exhaustTime ? () => performance.now() > deadline : bed.effort.allowance(1000 * task.seconds);
    const hunt = new Hunt(bed, program, rival, isLate);
    const range = { bed, hunt, reportOn: sanitizerFor(bed, code) };

    const hit =
      (known && (await knownHit(range, known))) ??
      (await (analyst ? inCascade(range, analyst, task.seed) : withoutModel(range, task)));
    const finding = hit && (await findingOf(range, task, hit));
    const stage = analyst ? 'analyst' : 'model-free';
    return {
      type: 'AttacksRun',
      data: {
        round,
        program: task.program,
        rival: task.rival?.id,
        stage,
        routes: hunt.routes,
        finding,
        leads: hunt.leads,
      },
    };
  },
};
