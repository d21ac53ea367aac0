import type { DataOf } from '../../events/event.ts';
import type { Finding, Lead } from '../../events/schemas/hacker.ts';
import type { PassCount } from '../../events/schemas/outcomes.ts';
import type { Test } from '../../events/schemas/programs.ts';
import type { Status } from '../../events/schemas/run.ts';
import { type Candidate, isRefused, type Round, type RunState } from './state.ts';
import { lacksChecker, type Trust } from './trust.ts';

/** What the tests and the Hacker say of one program. Lists of tests are smallest first. */
export interface Assessment {
  program: Candidate;
  /** On the tests that can blame. */
  score: PassCount;
  failures: Test[];
  /** Tests on which it differs from an answer that nobody could settle. */
  doubts: Test[];
  survived: boolean;
  leads: Lead[];
  status: Status;
  /** Why the status is not `verified`. */
  reasons: string[];
}

export function findingOf(round: Round): Finding | undefined {
  return round.stages.at(-1)?.finding;
}

/** Whether a round has ended: with a finding, or with the attacks of its last stage. */
export function isOver(state: RunState, round: Round): boolean {
  return findingOf(round) !== undefined || round.stages.length === (state.start.useModel ? 2 : 1);
}

/** The hacks that still stand. */
export function hacksOf(state: RunState): DataOf<'HackConfirmed'>[] {
  return state.hacks.filter(({ test }) => !state.retracted[test.id]);
}

function sortOut(state: RunState, trust: Trust, program: Candidate): Pick<Assessment, 'score' | 'failures' | 'doubts'> {
  const score = { passed: 0, total: 0 };
  const failures: Test[] = [];
  const doubts: Test[] = [];
  for (const test of state.tests.toSorted((a, b) => a.size - b.size)) {
    const standing = trust.standing.get(test.id) ?? 'trusted';
    const verdict = program.outcomes[test.id]?.verdict ?? 'skipped';
    if (standing === 'trusted') score.total++;
    if (standing === 'trusted' && verdict === 'AC') score.passed++;
    if (verdict === 'AC' || verdict === 'skipped') continue;
    // A crash or a timeout on a valid input is a failure, whatever the right answer is.
    if (verdict !== 'undecided' && (verdict !== 'WA' || standing === 'trusted')) failures.push(test);
    else if (standing !== 'refuted') doubts.push(test);
  }
  return { score, failures, doubts };
}

const leadHeadings: Record<Lead['kind'], string> = {
  sanitizer: 'Open sanitizer report',
  disagreement: 'Open disagreement',
  reference: 'The outputs differ on an input where the reference has undefined behaviour',
};

function gapsOf(
  state: RunState,
  trust: Trust,
  { program, score, doubts, survived, leads }: Omit<Assessment, 'status' | 'reasons'>,
): string[] {
  const passesMaximal = state.suite?.tests.some(
    ({ id, kind }) => kind === 'maximal' && (program.outcomes[id]?.verdict ?? 'skipped') !== 'skipped',
  );
  const gaps = [
    lacksChecker(state) && 'Several answers are valid and there is no checker, so a different output is inconclusive.',
    !trust.accepted && `No suite was accepted: ${trust.certified.length} of ${trust.target} tests are certified.`,
    score.passed < score.total && doubts.length === 0 && 'It has not met every test.',
    trust.accepted && !passesMaximal && 'It has not run on a maximal input.',
    doubts.length > 0 &&
      !lacksChecker(state) &&
      `Its output on test ${doubts[0]?.id} could not be settled as right or wrong.`,
    trust.accepted && !survived && 'It has not survived a Hacker round.',
    ...leads.map(({ kind, report }) => `${leadHeadings[kind]}: ${report.split('\n', 1)[0]}`),
  ];
  return gaps.filter((gap) => gap !== false);
}

export function assess(state: RunState, trust: Trust, program: Candidate): Assessment {
  const rounds = state.rounds.filter(
    (round) => round.program === program.id && isOver(state, round) && !findingOf(round),
  );
  const leads = rounds.flatMap(({ stages }) => stages.flatMap((stage) => stage.leads));
  const facts = { program, ...sortOut(state, trust, program), survived: rounds.length > 0, leads };
  if (program.compileError !== undefined) return { ...facts, status: 'failed', reasons: ['It does not compile.'] };
  const [failure] = facts.failures;
  if (failure) {
    const reason = `${program.outcomes[failure.id]?.verdict} on test ${failure.id} (${failure.label}).`;
    return { ...facts, status: 'failed', reasons: [reason] };
  }
  const reasons = gapsOf(state, trust, facts);
  return { ...facts, status: reasons.length === 0 ? 'verified' : 'unverified', reasons };
}

/** Higher is better, element by element. */
function merit({ status, score, doubts, leads, program }: Assessment): number[] {
  const rank = ['failed', 'unverified', 'verified'].indexOf(status);
  return [rank, score.passed, -doubts.length, -leads.length, Number(program.origin !== 'draft'), program.plan ?? 0];
}

/** The programs that the model wrote, best first: by status, then by tests passed. Of equals, the later is first. */
export function ranking(state: RunState, trust: Trust): Assessment[] {
  return state.programs
    .filter(({ id, origin }) => origin !== 'given' && !isRefused(state, id))
    .map((program) => assess(state, trust, program))
    .reverse()
    .sort((a, b) => {
      const [first, second] = [merit(a), merit(b)];
      return second.map((value, index) => value - (first[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
    });
}
