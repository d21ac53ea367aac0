import type { Home } from '../../events/home.ts';
import type { RunState } from '../../projections/run/state.ts';
import type { CommonOptions } from '../command.ts';
import { notice, report } from '../output.ts';
import { unfinishedExitCode, unfinishedLines } from '../unfinished.ts';

export interface Presentation {
  json: object;
  text: string;
  exitCode: number;
}

/** A run's result, as the command that started it gives it. `output` is where the user wants a copy. */
export async function presentationOf(home: Home, state: RunState, output?: string): Promise<Presentation> {
  const { run, stopped, finished } = state;
  const presenters = {
    solve: async () => (await import('./solve-result.ts')).presentSolve,
    hack: async () => (await import('./hack-result.ts')).presentHack,
    tests: async () => (await import('./tests-result.ts')).presentTests,
  };
  const presentation = await (await presenters[state.start.goal]())(home, state, output);
  if (finished) return presentation;
  const text = [presentation.text, '', ...unfinishedLines(run, stopped, home)].join('\n');
  return { ...presentation, text, exitCode: unfinishedExitCode(stopped) };
}

export async function present(options: CommonOptions, home: Home, state: RunState, output?: string): Promise<void> {
  const { json, text, exitCode } = await presentationOf(home, state, output);
  if (state.stopped?.cause === 'fault') notice(`solvita: ${state.stopped.reason}`);
  report(options, json, () => text, exitCode);
}
