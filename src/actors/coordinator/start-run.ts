import { randomBytes, randomInt } from 'node:crypto';
import type * as z from 'zod';
import { UsageError } from '../../errors.ts';
import type { BlobRef, Blobs } from '../../events/blobs.ts';
import type { DataOf } from '../../events/event.ts';
import type { Home } from '../../events/home.ts';
import { LoopSettings } from '../../events/loop-settings.ts';
import type { Test } from '../../events/schemas/programs.ts';
import { compileSpec } from '../../inputs/spec.ts';
import { seemsToHaveSeveralAnswers } from '../../judge/statement.ts';
import { PublicProblem, type Sample, type Source } from '../../problems/problem.ts';
import type { RunPlace } from '../../projections/run/index-of-runs.ts';
import { sampleRefusal } from '../testing/sample-refusal.ts';
import { storeSource, storeTest } from '../testing/stored-tests.ts';

type Started = DataOf<'RunStarted'>;

export interface RunRequest extends Partial<
  Pick<Started, 'goal' | 'useModel' | 'learning' | 'networks' | 'policy' | 'batch' | 'output' | 'seed'>
> {
  problem: PublicProblem;
  given?: { name: string; source: Source }[];
  reference?: Source;
  /** Replies by call, to stand in for the model. */
  recording?: Record<string, string>;
  settings?: z.input<typeof LoopSettings>;
}

/** With a known right program, answers cost nothing, so the suite is larger. */
const targetWithReference = 200;

async function startedOf(request: RunRequest, blobs: Blobs): Promise<Started> {
  const {
    goal = 'solve',
    useModel = true,
    learning = 'certified',
    seed = randomInt(2 ** 31),
    given = [],
    reference,
    recording,
  } = request;
  // Parsing drops every field that is not public: hidden tests, true tags, editorial and submissions stop here.
  const problem = PublicProblem.parse(request.problem);
  const spec = problem.inputSpec?.length ? problem.inputSpec : undefined;
  const refusal = spec && sampleRefusal(compileSpec(spec), problem.samples);
  if (refusal !== undefined) throw new UsageError(refusal);

  const putJson = (value: unknown): Promise<BlobRef> => blobs.put(JSON.stringify(value));
  const storeSample = ({ input, output: expected }: Sample, index: number): Promise<Test> =>
    storeTest({ input, expected }, { kind: 'sample', label: `sample ${index + 1}`, by: 'given' }, blobs);
  // Together, so that the disk's syncs overlap.
  const [problemRef, statement, specRef, samples] = await Promise.all([
    putJson(problem),
    blobs.put(problem.statement),
    spec && putJson(spec),
    Promise.all(problem.samples.map(storeSample)),
  ]);
  return {
    goal,
    problemId: problem.id,
    title: problem.title,
    problem: problemRef,
    statement,
    samples: samples.filter(({ id }, index) => samples.findIndex((other) => other.id === id) === index),
    has: {
      spec: specRef,
      checker: problem.checker !== undefined,
      interactor: problem.interactor !== undefined,
      severalAnswers: seemsToHaveSeveralAnswers(problem),
    },
    given: await Promise.all(given.map(async ({ name, source }) => ({ name, code: await storeSource(source, blobs) }))),
    reference: reference && (await storeSource(reference, blobs)),
    useModel,
    recording: recording && (await putJson(recording)),
    learning: useModel ? learning : 'frozen',
    networks: request.networks,
    policy: request.policy,
    batch: request.batch,
    output: request.output,
    seed,
    settings: LoopSettings.parse({ targetTests: reference && targetWithReference, ...request.settings }),
  };
}

export async function startRun(home: Home, request: RunRequest): Promise<RunPlace> {
  const run = randomBytes(5).toString('hex');
  const before = await home.log.append([
    { type: 'RunStarted', run, id: 'started', data: await startedOf(request, home.blobs) },
  ]);
  return { run, before };
}
