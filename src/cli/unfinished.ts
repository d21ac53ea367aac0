import type { DataOf } from '../events/event.ts';
import type { Home } from '../events/home.ts';
import { exitCodes } from './command.ts';
import { shellWord } from './format.ts';

type Stop = Pick<DataOf<'RunStopped'>, 'cause' | 'reason'> | undefined;

/** Why a run or a batch has not finished, and how to go on with it. */
export function unfinishedLines(id: string, stopped: Stop, home: Home): string[] {
  return [
    stopped ? `Stopped. ${stopped.reason}` : 'It has not finished.',
    `Nothing that was paid for is lost. To go on: solvita resume ${id} --home ${shellWord(home.folder)}`,
  ];
}

export function unfinishedExitCode(stopped: Stop): number {
  return stopped?.cause === 'fault' ? exitCodes.fault : exitCodes.stopped;
}
