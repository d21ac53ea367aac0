import { resolve } from 'node:path';
import { UsageError } from '../../errors.ts';
import { project } from '../../events/follower.ts';
import { Home } from '../../events/home.ts';
import { LoopSettings } from '../../events/loop-settings.ts';
import { type BatchSettings, SetSource } from '../../events/schemas/batch.ts';
import { Role } from '../../events/schemas/common.ts';
import { findBatch } from '../../lab/batch/find.ts';
import { learningOf } from '../../lab/batch/frozen.ts';
import { type BatchKind, readRoster } from '../../lab/batch/roster.ts';
import { runBatch } from '../../lab/batch/runner.ts';
import { earlierBatch, newBatchId, startBatch, vetRequest } from '../../lab/batch/start.ts';
import { updateArchive } from '../../lab/history.ts';
import { loadEmbeddingsConfig, loadModelConfig } from '../../model/config.ts';
import { refusePipes } from '../../problems/files/paths.ts';
import { type Batch, batchesProjection } from '../../projections/batch/batches.ts';
import { BadRecords } from '../bad-records.ts';
import { homePath } from '../command.ts';
import { notice } from '../output.ts';
import { setFrom } from '../problem-options.ts';
import { loopSettingsOf } from '../solving/options.ts';
import { type Session, withSession } from '../solving/session.ts';
import { checkExports } from './exports.ts';
import { type BatchFlags, defaultJobs } from './options.ts';
import { presentBatch } from './present.ts';
import { showBatchProgress } from './progress.ts';

function sourceOf(paths: string[], flags: BatchFlags): SetSource {
  refusePipes(paths);
  const files = (['checker', 'interactor', 'validator', 'spec', 'companion'] as const).map(
    (name) => [name, flags[name] && resolve(flags[name])] as const,
  );
  return SetSource.parse({ ...flags, ...Object.fromEntries(files), paths: paths.map((path) => resolve(path)) });
}

/** What of each model bears on its replies. */
function modelsOf(flags: BatchFlags): BatchSettings['models'] {
  const { actors = Role.options } = flags;
  const sources = { flags, env: process.env, home: homePath(flags) };
  const { embeddings } = loadEmbeddingsConfig(sources);
  const ofRoles = Role.options.map((role) => {
    if (!actors.includes(role)) return [role, 'set by its hosts'];
    const { model, temperature, reasoningEffort } = loadModelConfig(sources, actors).roles[role];
    return [role, `${model} at temperature ${temperature}${reasoningEffort ? `, effort ${reasoningEffort}` : ''}`];
  });
  return Object.fromEntries(embeddings ? [...ofRoles, ['embeddings', embeddings.model]] : ofRoles);
}

function settingsOf(flags: BatchFlags): BatchSettings {
  const { policy = 'default', reward = 'difference', networks, singlePass, contest, checkpointEvery } = flags;
  if (checkpointEvery !== undefined && flags.checkpoint === undefined)
    throw new UsageError('--checkpoint-every needs --checkpoint NAME, since its checkpoints are named NAME-COUNT.');
  if (flags.round !== undefined && contest === undefined) throw new UsageError('--round needs --contest MINUTES.');
  return {
    loop: LoopSettings.parse({ ...loopSettingsOf(flags), singlePass }),
    policy,
    reward,
    networks,
    trained: flags.untrained ? [] : Role.options.filter((role) => flags.trained?.includes(role) ?? true),
    models: modelsOf(flags),
    perProblem: { maxTokens: flags.problemTokens, maxMinutes: contest ?? flags.problemMinutes },
    isContest: contest !== undefined,
    round: flags.round,
    checkpoint: flags.checkpoint === undefined ? undefined : { name: flags.checkpoint, every: checkpointEvery },
    submissions: flags.submissions,
  };
}

function withTeam(
  start: Parameters<typeof learningOf>[0],
  flags: BatchFlags,
  use: (session: Session) => Promise<Batch>,
): Promise<Batch> {
  return withSession(flags, { learning: learningOf(start) }, use);
}

async function carryOut(
  { team, signal }: Session,
  batch: Batch,
  flags: BatchFlags,
  resumedFrom?: SetSource,
): Promise<Batch> {
  const { paths, ...reading } = resumedFrom ?? batch.source;
  // Notes and bad records were shown when the set was first read.
  const read = (): ReturnType<typeof setFrom> => setFrom(paths, { ...reading, quiet: true }, () => {});
  const { close, ...observer } = await showBatchProgress(batch, flags);
  const options = { ...observer, read, resumedFrom, jobs: flags.jobs, budget: flags, signal };
  const ended = await runBatch(team, batch.id, options).finally(close);
  if (!signal.aborted) await updateArchive(team.home);
  return ended;
}

async function goOn(home: Home, batch: Batch, flags: BatchFlags, source: SetSource): Promise<void> {
  const ended = batch.finished
    ? batch
    : await withTeam(batch.start, flags, (session) => carryOut(session, batch, flags, source));
  await presentBatch(flags, home, ended);
}

/** Starts a batch, or goes on with the one that the same command began. */
export async function launch(kind: BatchKind, paths: string[], flags: BatchFlags): Promise<void> {
  const home = new Home(homePath(flags));
  const [source, settings] = [sourceOf(paths, flags), settingsOf(flags)];
  checkExports(flags, paths, settings);
  const bad = new BadRecords(flags.skipBad);
  const candidates = await readRoster(setFrom(paths, flags, bad.add), kind, flags);
  bad.check(candidates.length);

  const { name, seed, again, jobs = defaultJobs } = flags;
  const batch = newBatchId();
  const request = { batch, kind, name, source, settings, seed, again, jobs, candidates, badRecords: bad.count };
  vetRequest(request);
  const batches = await project(home, batchesProjection);
  const earlier = earlierBatch(batches, request);
  if (earlier) {
    notice(`note: This command began batch ${earlier.id} before. For a new one, give it another --name.`);
    return goOn(home, earlier, flags, source);
  }
  // The session tries the model's settings and the judge first, so that a batch which cannot work is not logged.
  const ended = await withTeam(request, flags, async (session) => {
    await startBatch(home, batches, request);
    return carryOut(session, await findBatch(home, batch), flags);
  });
  await presentBatch(flags, home, ended);
}

export async function resumeBatch(home: Home, batch: Batch, flags: BatchFlags): Promise<void> {
  const { kind, settings } = batch.start;
  checkExports(flags, batch.source.paths, settings);
  if (flags.networks !== undefined || (flags.policy === 'paper' && settings.policy !== 'paper'))
    throw new UsageError('A batch goes on with the policy and the networks that it began with.');
  if (kind !== 'train' && !batch.finished) {
    const models = modelsOf(flags);
    const changed = Object.keys({ ...settings.models, ...models }).find((use) => models[use] !== settings.models[use]);
    if (changed !== undefined) {
      const [before = 'none', now = 'none'] = [settings.models[changed], models[changed]];
      throw new UsageError(`One score cannot mix models. The ${changed} model was ${before}, and is now ${now}.`);
    }
  }
  return goOn(home, batch, flags, batch.source);
}
