import type { Data, Limits, TokenRules, Verdict } from '../problems/problem.ts';
import { type Bytes, bytesOf, excerptOfBytes, sizeOf, withBytes } from './bytes.ts';
import { defaultOutputBytes, type Ending, endingOf, jobOf, oversized, type RunLimits } from './execution.ts';
import { markedExcerpt } from './failure.ts';
import { decisionOf, type Jury, type JuryFiles, juryJob } from './jury.ts';
import type { Program } from './program.ts';
import { compareTokens, type Decision, type Difference } from './tokens.ts';
import { type Workspace, pathOf } from './workspace.ts';

/** How outputs are told right from wrong: by the interactor or the checker if there is one, or else by tokens. */
export interface Comparison {
  rules: TokenRules;
  checker?: Jury;
  interactor?: Jury;
}

export interface TestCase {
  input: Data;
  expected?: Data;
}

export interface TestResult {
  verdict: Exclude<Verdict, 'CE'>;
  cpuMs: number;
  memoryKb: number;
  /** The first difference, the checker's comment, the signal or the limit that was passed. */
  message: string;
  /** Both ends of it. */
  output: string;
  /** Both ends of it. */
  stderr: string;
  /** Where the tokens first differ, with the output around that place. */
  difference?: Difference & { markedOutput: string };
}

const outputExcerptBytes = 2000;

/** A busy machine inflates CPU time, through shared caches and cores. A run may go this far over, to be measured again. */
const overtime = 1.5;
const measurements = 3;

export async function execute(
  workspace: Workspace,
  program: Program,
  { input, args = [], limits }: { input: Data; args?: string[]; limits: RunLimits },
): Promise<Ending & { stdout: Bytes }> {
  const tooLarge = oversized(program, limits);
  if (tooLarge) return { ...tooLarge, stdout: bytesOf('') };
  const files = [{ read: workspace.stage('input', input) }, { write: pathOf('stdout') }, { write: pathOf('stderr') }];
  const [outcome] = await workspace.launch(jobOf(program, args, files, limits));
  return { ...endingOf(program, outcome, limits, workspace), stdout: workspace.bytes('stdout', outcome.stdoutBytes) };
}

/** Staged afresh for every use, since a program can write to its own stdin. */
function stage(workspace: Workspace, { input, expected = '' }: TestCase): JuryFiles {
  return { input: workspace.stage('input', input), answer: workspace.stage('answer', expected) };
}

export async function check(workspace: Workspace, checker: Jury, test: TestCase, output: string): Promise<Decision> {
  const [outcome] = await workspace.launch(juryJob(checker, { ...stage(workspace, test), output }));
  return decisionOf(checker, outcome, workspace);
}

function resultOf(
  { status, cpuMs, memoryKb, message, stderr }: Ending,
  output: string,
  decision?: Decision,
): TestResult {
  const result = { cpuMs, memoryKb, output, stderr };
  if (decision) return { verdict: decision.accepted ? 'AC' : 'WA', message: decision.message, ...result };
  return { verdict: status === 'OK' ? 'AC' : status, message, ...result };
}

async function batch(
  workspace: Workspace,
  program: Program,
  test: TestCase,
  limits: RunLimits,
  { rules, checker }: Comparison,
): Promise<TestResult> {
  const { stdout, ...ending } = await execute(workspace, program, { input: test.input, limits });
  const output = excerptOfBytes(stdout, outputExcerptBytes);
  if (ending.status !== 'OK' || test.expected === undefined) return resultOf(ending, output);
  if (checker) return resultOf(ending, output, await check(workspace, checker, test, pathOf('stdout')));
  const decision = withBytes(test.expected, (expected) => compareTokens(stdout, expected, rules));
  const result = resultOf(ending, output, decision);
  const { difference } = decision;
  if (difference) result.difference = { ...difference, markedOutput: markedExcerpt(stdout, difference.output) };
  return result;
}

async function interact(
  workspace: Workspace,
  program: Program,
  test: TestCase,
  limits: RunLimits,
  interactor: Jury,
  checker?: Jury,
): Promise<TestResult> {
  const tooLarge = oversized(program, limits);
  if (tooLarge) return resultOf(tooLarge, '');
  const job = jobOf(program, [], ['pipes', { write: pathOf('stderr') }], limits);
  const partner = juryJob(interactor, stage(workspace, test));
  // When both wait for each other, the program is stopped first.
  partner.limits.sleepMs += job.limits.sleepMs;
  const [outcome, juryOutcome] = await workspace.launch(job, partner);
  const ending = endingOf(program, outcome, limits, workspace);
  // Whoever ends first is the cause: the other one only finds its pipe closed.
  if (ending.status !== 'OK' && outcome.order < juryOutcome.order) return resultOf(ending, '');
  const decision = decisionOf(interactor, juryOutcome, workspace);
  if (!decision.accepted) return resultOf(ending, '', decision);
  if (ending.status !== 'OK') return resultOf(ending, '');
  if (!checker || interactor.protocol === 'icpc' || test.expected === undefined) return resultOf(ending, '', decision);
  // A testlib interactor leaves a file for the checker.
  const written = workspace.bytes('feedback');
  const output = workspace.stage('stdout', written.read(0, written.size).toString());
  return resultOf(ending, '', await check(workspace, checker, test, output));
}

/** Runs one test. A run that finishes a little over the time limit is repeated, and the fastest counts. */
export async function runTest(
  workspace: Workspace,
  program: Program,
  test: TestCase,
  wanted: Limits,
  comparison: Comparison,
): Promise<TestResult> {
  const outputBytes = Math.max(defaultOutputBytes, 2 * sizeOf(test.expected ?? test.input));
  const limits = { ...wanted, outputBytes, overtime };
  const { interactor, checker } = comparison;
  const measure = (): Promise<TestResult> =>
    interactor
      ? interact(workspace, program, test, limits, interactor, checker)
      : batch(workspace, program, test, limits, comparison);
  const isNear = ({ verdict, cpuMs }: TestResult): boolean =>
    verdict === 'TLE' && cpuMs > limits.timeMs && cpuMs < limits.timeMs * overtime;

  let best = await measure();
  for (let count = 1; count < measurements && isNear(best); count++) {
    const again = await measure();
    if (again.cpuMs < best.cpuMs) best = again;
  }
  return best;
}
