import { counted } from '../../counted.ts';
import type { Home } from '../../events/home.ts';
import { resultOf, type RunResult } from '../../projections/run/result.ts';
import type { RunState } from '../../projections/run/state.ts';
import { exitCodes } from '../command.ts';
import { table } from '../output.ts';
import type { Presentation } from './presentation.ts';
import { saved, spendRows } from './result-parts.ts';

function evidenceRows({ tests, attacksSurvived, hacks, repairs }: RunResult): string[][] {
  const peak = `at most ${Math.round(tests.slowestMs)} ms and ${Math.ceil(tests.peakMemoryKb / 1024)} MB`;
  const survived = attacksSurvived > 0 ? `${counted(attacksSurvived, 'attack input')} survived` : 'no round survived';
  return [
    ['  tests', `${tests.passed} of ${tests.total} passed (${tests.certified} certified by the Oracle); ${peak}`],
    ['  Hacker', `${survived}${hacks > 0 ? `; ${counted(hacks, 'hack')} on the way` : ''}`],
    ['  repairs', String(repairs)],
  ];
}

export function presentSolve(home: Home, state: RunState, output?: string): Presentation {
  const { program, ...result } = resultOf(state);
  const text = program && home.blobs.read(program.text);
  const kept = text === null ? null : saved(home.path('runs', state.run, 'solution.cpp'), text);
  const programPath = text !== null && output !== undefined ? saved(output, text) : kept;

  const heading = `${result.finished ? '' : 'so far '}${result.status}: ${programPath ?? 'no program'}`;
  const rows = [...(program ? evidenceRows({ program, ...result }) : []), ...spendRows({ program, ...result })];
  return {
    json: { ...result, program: program?.id ?? null, programPath },
    text: [heading, ...result.reasons.map((reason) => `  ${reason}`), table(rows)].join('\n'),
    exitCode: result.status === 'verified' ? exitCodes.yes : exitCodes.no,
  };
}
