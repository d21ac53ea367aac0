import { Fault } from '../errors.ts';
import type { JuryProgram, Limits } from '../problems/problem.ts';
import { excerptOfBytes } from './bytes.ts';
import { defaultOutputBytes, endingOf, jobOf, type RunLimits } from './execution.ts';
import { answerPath, feedbackFolder, inputPath, outputPath, writtenPath } from './jury-files.ts';
import type { Job, JobFile, Outcome } from './job.ts';
import type { Program } from './program.ts';
import type { Decision } from './tokens.ts';
import { type Workspace, pathOf } from './workspace.ts';

/** A checker or an interactor crashed, ran out of time or reported its own failure. It says nothing of the program. */
export class CheckerFault extends Fault {
  override name = 'CheckerFault';
}

type Protocol = NonNullable<JuryProgram['protocol']>;

/** A compiled checker or interactor. */
export interface Jury {
  role: 'checker' | 'interactor';
  program: Program;
  protocol: Protocol;
  args: string[];
  limits: Limits;
}

/** Paths that a job can be given. An interactor has no output to look at. */
export interface JuryFiles {
  input: string;
  answer: string;
  output?: string;
}

const messageBytes = 1000;
/** testlib's 2, 4 and 8 are wrong formats of the output. */
const exitCodes: Record<Protocol, { accepted: number; rejected: number[] }> = {
  testlib: { accepted: 0, rejected: [1, 2, 4, 8] },
  icpc: { accepted: 42, rejected: [43] },
};

export function protocolOf(jury: JuryProgram): Protocol {
  if (jury.protocol) return jury.protocol;
  if (/#\s*include\s*[<"]testlib\.h/.test(jury.text)) return 'testlib';
  const text = [jury.text, ...Object.values(jury.files ?? {})].join('\n');
  return /\b42\b/.test(text) && /\b43\b/.test(text) ? 'icpc' : 'testlib';
}

const limitsOf = (jury: Jury): RunLimits => ({ ...jury.limits, outputBytes: defaultOutputBytes });

export function juryJob(jury: Jury, { input, answer, output }: JuryFiles): Job {
  const isIcpc = jury.protocol === 'icpc';
  const standard: JobFile[] =
    output === undefined ? ['pipes'] : [{ read: isIcpc ? output : '/dev/null' }, { write: pathOf('juryStdout') }];
  const files: JobFile[] = [
    ...standard,
    { write: pathOf('juryStderr') },
    { read: input },
    { read: answer },
    { write: pathOf('feedback') },
    ...(output === undefined ? [] : [{ read: output }]),
  ];
  const args = isIcpc
    ? [inputPath, answerPath, `${feedbackFolder}/`]
    : [inputPath, output === undefined ? writtenPath : outputPath, answerPath];
  return jobOf(jury.program, [...args, ...jury.args], files, limitsOf(jury));
}

export function decisionOf(jury: Jury, outcome: Outcome, workspace: Workspace): Decision {
  const ending = endingOf(jury.program, outcome, limitsOf(jury), workspace, 'juryStderr');
  const said = (file: 'feedback' | 'juryStderr' | 'juryStdout'): string =>
    excerptOfBytes(workspace.bytes(file), messageBytes).trim();
  const message =
    (jury.protocol === 'icpc' ? said('feedback') : '') ||
    said('juryStderr') ||
    (outcome.stdoutBytes > 0 ? said('juryStdout') : '');
  const { accepted, rejected } = exitCodes[jury.protocol];
  // Python leaves with 1 after an exception, which is also testlib's code for a wrong answer.
  const raised =
    jury.program.source.language === 'python3' && ending.exitCode === 1 && /^Traceback /m.test(ending.stderr);
  if (['OK', 'RE'].includes(ending.status) && ending.exitCode !== undefined && !raised) {
    if (ending.exitCode === accepted) return { accepted: true, message };
    if (rejected.includes(ending.exitCode))
      return { accepted: false, message: message || `the ${jury.role} rejects it` };
  }
  const how = ending.message || `exit code 0, where the ICPC protocol has 42 or 43`;
  throw new CheckerFault(`The ${jury.role} failed (${how})${message && `: ${message}`}`);
}
