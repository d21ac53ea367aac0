import type { RunRequest } from '../../actors/coordinator/start-run.ts';
import { vetProblem } from '../../problems/concerns.ts';
import type { Problem } from '../../problems/problem.ts';
import { readSource } from '../../problems/source.ts';
import { notice } from '../output.ts';
import { problemFrom } from '../problem-options.ts';
import type { GivenFlags, RunFlags } from './options.ts';
import { present } from './presentation.ts';
import { withSession } from './session.ts';

export async function vettedProblem(path: string, flags: RunFlags): Promise<Problem> {
  const problem = await problemFrom(path, flags);
  vetProblem(problem, flags.model !== false, (text) => notice(`note: ${text}`));
  return problem;
}

/** The user's own programs, as parts of a request. */
export function givenPrograms(paths: string[], { reference }: GivenFlags): Pick<RunRequest, 'given' | 'reference'> {
  return {
    given: paths.map((name) => ({ name, source: readSource(name) })),
    reference: reference === undefined ? undefined : readSource(reference),
  };
}

/** Takes one run from its start to its printed result. */
export function carryOutRun(request: RunRequest, flags: RunFlags): Promise<void> {
  const useModel = flags.model !== false;
  return withSession(
    { ...flags, model: flags.model || undefined },
    { usesModel: useModel },
    async ({ team, watch }) => {
      const state = await watch((driving) => team.run({ ...request, useModel, seed: flags.seed }, driving));
      await present(flags, team.home, state, request.output);
    },
  );
}
