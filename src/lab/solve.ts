import type * as z from 'zod';
import type { Budget } from '../actors/coordinator/budget.ts';
import type { LearnerOptions } from '../actors/learning/learner.ts';
import { Team } from '../actors/team.ts';
import { Fault } from '../errors.ts';
import type { Home } from '../events/home.ts';
import { LoopSettings } from '../events/loop-settings.ts';
import { Role } from '../events/schemas/common.ts';
import type { Model, ModelFlags } from '../model/model.ts';
import { vetProblem } from '../problems/concerns.ts';
import type { PublicProblem } from '../problems/problem.ts';
import { problemOf, readProblem } from '../problems/read.ts';
import { parseFields } from '../problems/reading.ts';
import { narrate } from '../projections/run/narration.ts';
import { resultOf, type RunResult } from '../projections/run/result.ts';

/** A canonical problem. Only `statement` is required. */
export type Statement = Partial<PublicProblem> & { statement: string };

export interface SolveOptions extends Budget, Pick<LearnerOptions, 'policy' | 'networks'> {
  /** Settings over those of the environment and the home's config file, or a client of your own. */
  model?: ModelFlags | Model;
  loop?: z.input<typeof LoopSettings>;
  seed?: number;
  /** Stops the run so that the command `resume` can go on with it. */
  signal?: AbortSignal;
  /** Told of each step, and of waits and warnings. */
  onProgress?: (text: string) => void;
}

export interface Solution extends Omit<RunResult, 'program'> {
  /** The C++17 source of the best program, if there is one. */
  program: string | null;
}

async function modelsFor(
  home: Home,
  { model = {}, maxCost }: SolveOptions,
): Promise<{ model: Model | undefined } & Pick<LearnerOptions, 'embedder'>> {
  if ('complete' in model) return { model };
  const { openModels } = await import('../model/open.ts');
  return openModels({ flags: model, env: process.env, home: home.folder }, Role.options, maxCost !== undefined);
}

/** The whole loop, for a problem or the path of one. A limit or an abort gives the best so far; a fault throws. */
export async function solve(home: Home, given: Statement | string, options: SolveOptions = {}): Promise<Solution> {
  const { policy, networks, seed, signal, onProgress } = options;
  const problem = typeof given === 'string' ? await readProblem(given, { onNote: onProgress }) : await problemOf(given);
  const settings = parseFields(LoopSettings.strict(), options.loop ?? {}, 'loop');
  vetProblem(problem, true, (text) => onProgress?.(text));

  const { model, embedder } = await modelsFor(home, options);
  const team = await Team.open({ home, model, learning: { policy, networks, embedder } });
  try {
    const state = await team.run(
      { problem, seed, settings },
      {
        budget: options,
        signal,
        onNotice: onProgress,
        onEvent(event, after) {
          const remark = onProgress && narrate(event, after);
          if (remark) onProgress(`${remark.role}: ${remark.text}`);
        },
      },
    );
    if (state.stopped?.cause === 'fault')
      throw new Fault(`${state.stopped.reason} (The run ${state.run} can be resumed.)`);
    const { program, ...result } = resultOf(state);
    return { ...result, program: program && home.blobs.read(program.text) };
  } finally {
    await team.close();
  }
}
