import type { DriveOptions } from '../../actors/coordinator/drive.ts';
import { RunJournal } from '../../actors/coordinator/run-journal.ts';
import type { RunRequest } from '../../actors/coordinator/start-run.ts';
import type { Team } from '../../actors/team.ts';
import { Fault } from '../../errors.ts';
import type { DataOf } from '../../events/event.ts';
import type { ProgramScore } from '../../events/schemas/batch.ts';
import type { Problem } from '../../problems/problem.ts';
import type { Batch, Slot } from '../../projections/batch/batches.ts';
import { resultOf } from '../../projections/run/result.ts';
import type { RunState } from '../../projections/run/state.ts';
import { seedOf } from '../../random.ts';
import { unless } from '../../unless.ts';
import { study } from '../warm-start/study.ts';
import { digestOf } from './roster.ts';
import { lessonOf, scoreOnHiddenTests, scoreSubmissions, submissionsOf } from './scoring.ts';

function requestOf({ id, start: { kind, seed, settings } }: Batch, problem: Problem): RunRequest {
  const request = { problem, batch: id, seed: seedOf(seed, problem.id), settings: settings.loop };
  if (kind !== 'diagnose') return { ...request, learning: kind === 'train' ? 'hidden' : 'frozen' };
  const given = submissionsOf(problem, settings.submissions).map(({ source, name }, index) => ({
    source,
    name: name ?? `submission ${index + 1}`,
  }));
  return { ...request, goal: 'tests', learning: 'frozen', given };
}

/** The graph grows where the agent struggles: where no right program of ours gave an analysis, an accepted submission does. */
async function studyUnsolved(team: Team, problem: Problem): Promise<void> {
  if (!problem.submissions?.some(({ verdict }) => verdict === 'AC')) return;
  const learner = await team.learner();
  await learner.append(({ graph }) => {
    const data = study(graph, problem);
    const known = data && graph.problemsByStatement.get(data.statement);
    return !data || known?.branches.some(({ kind }) => kind === 'analysis') ? [] : [{ type: 'ProblemStudied', data }];
  });
}

/** Takes one problem through its run, new or resumed, and scores it. Gives nothing if the batch stops first. */
export async function attempt(
  team: Team,
  batch: Batch,
  slot: Slot,
  problem: Problem,
  driving: Pick<DriveOptions, 'onNotice' | 'onEvent'> & Required<Pick<DriveOptions, 'signal' | 'sharedLimit'>>,
): Promise<DataOf<'ProblemScored'> | undefined> {
  if (digestOf(problem) !== slot.digest) throw new Fault('The problem has changed since the batch started.');
  const { kind, settings } = batch.start;
  let scores: ProgramScore[] | undefined;
  const tools = { judge: team.judge, blobs: team.home.blobs };
  // Ctrl-C need not wait for a long suite, and what it does to a program under test is no verdict.
  const score = async (state: RunState): Promise<ProgramScore[]> =>
    (scores ??=
      kind === 'diagnose'
        ? scoreSubmissions(submissionsOf(problem, settings.submissions), state)
        : await unless(driving.signal, scoreOnHiddenTests(tools, problem, state)));
  const options: DriveOptions = {
    ...driving,
    budget: settings.perProblem,
    grade: async (state) => lessonOf(problem, await score(state)),
  };

  const { place } = slot;
  let state = place && new RunJournal(team.home, place).state;
  if (!state?.finished)
    state = await (place ? team.resume(place, options) : team.run(requestOf(batch, problem), options));
  if (state.stopped?.cause === 'fault') throw new Fault(state.stopped.reason);
  // Any other stop is the problem's own limit.
  if (!state.finished && (driving.signal.aborted || driving.sharedLimit() !== undefined)) return undefined;

  const { status, program } = resultOf(state);
  const programs = await score(state);
  if (kind === 'train') await studyUnsolved(team, problem);
  const result = kind === 'diagnose' ? undefined : program?.id;
  const strict = programs.find(({ id }) => id === result)?.strict;
  if (kind === 'eval' && strict?.verdict === 'undecided') throw new Fault(strict.failure?.message);
  return { batch: batch.id, problemId: slot.id, status, program: result, isCutShort: !state.finished, programs };
}
