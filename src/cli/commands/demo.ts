import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BusFlags, withBusOptions } from '../bus-options.ts';
import { command, type CommonOptions, exitCodes } from '../command.ts';
import { shellWord } from '../format.ts';
import { notice, report } from '../output.ts';
import type { Presentation } from '../solving/presentation.ts';

const disclosure = "The model's replies are recorded. Compiling, judging, the log and the learning are real.";

async function run(options: CommonOptions & BusFlags): Promise<void> {
  const { readExamples } = await import('../../lab/examples.ts');
  const { withSession } = await import('../solving/session.ts');
  const { presentationOf } = await import('../solving/presentation.ts');
  // $SOLVITA_HOME is where real history lives, so only the flag counts.
  const home = options.home ?? mkdtempSync(join(tmpdir(), 'solvita-demo-'));
  notice(disclosure);

  const results: Presentation[] = [];
  await withSession({ ...options, home }, { usesModel: false }, async ({ team, watch }) => {
    void team.judge.warm();
    for (const example of await readExamples()) {
      notice('');
      const state = await watch((driving) => team.run({ ...example, seed: 1 }, driving));
      results.push(await presentationOf(team.home, state));
      if (!state.finished) break;
    }
  });
  const closing = `${disclosure}\nTo look around: solvita view --home ${shellWord(home)}`;
  const exitCode = Math.max(exitCodes.yes, ...results.map((result) => result.exitCode));
  const json = { recorded: true, note: disclosure, home, runs: results.map((result) => result.json) };
  report(options, json, () => `\n${[...results.map(({ text }) => text), closing].join('\n\n')}`, exitCode);
}

export const demo = command(
  'demo',
  'solve the bundled examples offline from recorded replies, in a home of its own',
  'demo',
  'demo --home demo-home',
).action(run);
withBusOptions(demo);
