import { counted } from '../../counted.ts';
import type { DataOf } from '../../events/event.ts';
import type { Home } from '../../events/home.ts';
import { renderFailure } from '../../judge/failure.ts';
import { compareTokens } from '../../judge/tokens.ts';
import { findingOf, hacksOf } from '../../projections/run/assessment.ts';
import { resultOf, type RunResult } from '../../projections/run/result.ts';
import { programOf, type RunState } from '../../projections/run/state.ts';
import { trustOf } from '../../projections/run/trust.ts';
import { exitCodes } from '../command.ts';
import { table } from '../output.ts';
import type { Presentation } from './presentation.ts';
import { accountOf, saved, spendRows } from './result-parts.ts';

function broken(home: Home, state: RunState, hack: DataOf<'HackConfirmed'>, result: RunResult): Presentation {
  const { test, verdict, route, attack, cause } = hack;
  const { output = '', message = '' } = programOf(state, hack.program).outcomes[test.id] ?? {};
  const input = home.blobs.read(test.input);
  const expected =
    test.answer && trustOf(state).standing.get(test.id) === 'trusted' ? home.blobs.read(test.answer.text) : undefined;
  const inputPath = saved(home.path('runs', state.run, 'hack.in'), input);
  const expectedPath = expected === undefined ? null : saved(home.path('runs', state.run, 'hack.ans'), expected);

  // The log keeps only an excerpt of a long output, in which the first difference cannot be found again.
  const canMark =
    verdict === 'WA' &&
    expected !== undefined &&
    expected.length < 500 &&
    !state.start.has.checker &&
    !state.suite?.kit.checker;
  const difference = canMark ? compareTokens(output, expected).difference : undefined;
  const rows = [
    ['  found by', `${attack} (${route} route)`],
    ['  input', inputPath],
    ...(expectedPath ? [['  expected', expectedPath]] : []),
  ];
  return {
    json: { broken: true, verdict, route, attack, cause, message, inputPath, expectedPath },
    text: [
      `broken: ${verdict}. ${message}`,
      renderFailure({ input, expected, output, difference }),
      `likely cause: ${cause}`,
      table([...rows, ...spendRows(result)]),
    ].join('\n'),
    exitCode: exitCodes.no,
  };
}

/** A failure that did not come again is no hack, but the user will want its input. */
function unrepeated(home: Home, state: RunState): string[] {
  const finding = state.rounds.map(findingOf).findLast(Boolean);
  if (!finding || state.programs[0]?.outcomes[finding.test.id]?.verdict !== 'AC') return [];
  const path = saved(home.path('runs', state.run, 'suspect.in'), home.blobs.read(finding.test.input));
  return [
    `It got ${finding.verdict} once, and then passed the same input, so it may be random or near a limit: ${path}`,
  ];
}

function unbroken(home: Home, state: RunState, result: RunResult): Presentation {
  const inputs = state.rounds
    .flatMap(({ stages }) => stages.flatMap(({ routes }) => routes))
    .reduce((sum, { valid }) => sum + valid, 0);
  const { start } = state;
  const blind =
    !start.useModel && !start.reference ? ['With no reference, only time, memory and crashes were judged.'] : [];
  // A hack needs no suite, so its absence is no caveat where the model was not used.
  const caveats = [
    ...unrepeated(home, state),
    ...blind,
    ...result.reasons.filter((reason) => start.useModel || !reason.startsWith('No suite')),
  ];
  const unattacked = result.finished ? 'not attacked: no valid input could be made' : 'not attacked yet';
  const heading = inputs > 0 ? `not broken by ${counted(inputs, 'input')}` : unattacked;
  return {
    json: { broken: false, inputs, caveats },
    text: [heading, ...caveats.map((caveat) => `  ${caveat}`), table(spendRows(result))].join('\n'),
    exitCode: inputs > 0 ? exitCodes.yes : exitCodes.fault,
  };
}

export function presentHack(home: Home, state: RunState): Presentation {
  const result = resultOf(state);
  const [hack] = hacksOf(state);
  const presentation = hack ? broken(home, state, hack, result) : unbroken(home, state, result);
  return {
    ...presentation,
    json: { ...presentation.json, ...accountOf(result) },
  };
}
