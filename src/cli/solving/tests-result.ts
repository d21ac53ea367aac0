import { existsSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { groundOf } from '../../actors/testing/ground.ts';
import { counted } from '../../counted.ts';
import type { Home } from '../../events/home.ts';
import { type Contents, contentsOf, type Submission } from '../../lab/package/contents.ts';
import { writePackage } from '../../lab/package/write-package.ts';
import { resultOf } from '../../projections/run/result.ts';
import type { RunState } from '../../projections/run/state.ts';
import { trustOf } from '../../projections/run/trust.ts';
import { exitCodes } from '../command.ts';
import { table } from '../output.ts';
import { outputFolder } from './output-path.ts';
import type { Presentation } from './presentation.ts';
import { accountOf, spendRows } from './result-parts.ts';

const namesShown = 3;

function stoppers({ verdict, stoppedBy, unpackagedFailure }: Submission): string {
  if (verdict === 'CE') return 'does not compile';
  if (verdict === 'AC') return unpackagedFailure ? `no test; ${unpackagedFailure} on an input left out` : 'no test';
  const names = stoppedBy.slice(0, namesShown).map(({ test }) => test);
  return `${names.join(', ')}${stoppedBy.length > namesShown ? ` and ${stoppedBy.length - namesShown} more` : ''}`;
}

function caveatsOf({ tests, leftOut }: Contents, path: string | null): string[] {
  const large = tests.filter(({ test }) => test.answer.by === 'solution').length;
  return [
    large > 0 && `${counted(large, 'test')} too large for a brute force took the verified program's answer.`,
    leftOut > 0 && `${counted(leftOut, 'input')} left out for want of a trusted answer: give a fast --reference.`,
    path !== null && !/^[a-z0-9]+$/.test(basename(path)) && "ICPC tools want a folder's name in a-z and 0-9 alone.",
  ].filter((caveat) => caveat !== false);
}

export async function presentTests(home: Home, state: RunState, output?: string): Promise<Presentation> {
  const trust = trustOf(state);
  const contents = contentsOf(state, trust);
  const result = resultOf(state);
  const { run, finished, reasons } = result;

  const path = finished && trust.accepted ? (output ?? home.path('runs', run, 'package')) : null;
  if (path !== null) {
    if (output === undefined && existsSync(path)) rmSync(path, { recursive: true });
    await writePackage(outputFolder(path), groundOf(state, trust), contents, home.blobs);
  }

  const { target } = trust;
  const certified = Math.min(trust.certified.length, target);
  const caveats = path === null ? reasons : caveatsOf(contents, path);
  const programs = contents.programs.map((program) => [`  ${program.path}`, program.verdict, stoppers(program)]);
  return {
    json: {
      certified,
      target,
      path,
      tests: contents.tests.map(({ name, test }) => ({ name, answeredBy: test.answer.by })),
      programs: contents.programs.map(({ path, verdict, stoppedBy, unpackagedFailure }) => ({
        path,
        verdict,
        stoppedBy,
        unpackagedFailure,
      })),
      caveats,
      ...accountOf(result),
    },
    text: [
      `${path === null ? 'no package' : `${counted(contents.tests.length, 'test')} in ${path}`}: ${certified} of ${target} generated tests are certified`,
      ...caveats.map((caveat) => `  ${caveat}`),
      ...(programs.length > 0 ? ['', table([['  program', 'verdict', 'stopped by'], ...programs]), ''] : []),
      table(spendRows(result)),
    ].join('\n'),
    exitCode: path === null ? exitCodes.no : exitCodes.yes,
  };
}
