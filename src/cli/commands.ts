import type { Command } from 'commander';
import { actor } from './commands/actor.ts';
import { compare } from './commands/compare.ts';
import { convert } from './commands/convert.ts';
import { corpus } from './commands/corpus.ts';
import { demo } from './commands/demo.ts';
import { diagnose } from './commands/diagnose.ts';
import { doctor } from './commands/doctor.ts';
import { estimate } from './commands/estimate.ts';
import { evaluate } from './commands/eval.ts';
import { hack } from './commands/hack.ts';
import { judge } from './commands/judge.ts';
import { log } from './commands/log.ts';
import { networks } from './commands/networks.ts';
import { rating } from './commands/rating.ts';
import { replay } from './commands/replay.ts';
import { report } from './commands/report.ts';
import { resume } from './commands/resume.ts';
import { route } from './commands/route.ts';
import { runs } from './commands/runs.ts';
import { show } from './commands/show.ts';
import { simulate } from './commands/simulate.ts';
import { solve } from './commands/solve.ts';
import { sql } from './commands/sql.ts';
import { tests } from './commands/tests.ts';
import { train } from './commands/train.ts';
import { view } from './commands/view.ts';
import { why } from './commands/why.ts';

/** By their heading in the help. */
export const commands: Record<string, Command[]> = {
  'Solve a problem:': [demo, doctor, solve, resume, runs, show, view],
  'Test your own programs:': [judge, hack, tests],
  'Read problems:': [convert, corpus],
  'Learn:': [train, route, networks, simulate],
  'Measure:': [evaluate, report, compare, diagnose, rating],
  'Experiment on history:': [why, replay, estimate, sql],
  'Hosts and the log:': [actor, log],
};
