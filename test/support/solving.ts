import { onTestFinished } from 'vitest';
import type { DriveOptions } from '../../src/actors/coordinator/drive.ts';
import type { RunRequest } from '../../src/actors/coordinator/start-run.ts';
import { Team } from '../../src/actors/team.ts';
import type { EventType, Logged } from '../../src/events/event.ts';
import { Home } from '../../src/events/home.ts';
import { start } from '../../src/events/log.ts';
import { resultOf } from '../../src/projections/run/result.ts';
import { tempFolder } from './folders.ts';
import { bestStretch, type Script, scriptedModel } from './script.ts';

export function eventsIn<Type extends EventType>(home: Home, ...types: Type[]) {
  const events: Logged[] = [];
  home.log.read(start, (event) => void events.push(event));
  return events.filter(({ type }) => types.length === 0 || (types as string[]).includes(type)) as Logged<Type>[];
}

/** One run in this process and in a fresh home, through the real judge. Only the model is scripted. */
export async function solveWith(script: Script, request: Partial<RunRequest> = {}, options?: DriveOptions) {
  const home = new Home(tempFolder());
  const model = scriptedModel(script);
  const team = await Team.open({ home, model });
  onTestFinished(() => team.close());
  const state = await team.run({ problem: bestStretch, seed: 1, ...request }, options);
  const result = resultOf(state);
  return {
    home,
    team,
    state,
    result,
    program: result.program && home.blobs.read(result.program.text),
    purposes: model.calls.map(({ purpose }) => purpose),
    prompts: (purpose: string) => model.calls.filter((call) => call.purpose === purpose).map(({ prompt }) => prompt),
    events: <Type extends EventType>(type: Type) =>
      eventsIn(home, type).map(({ data }) => data) as Logged<Type>['data'][],
  };
}
