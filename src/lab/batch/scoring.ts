import type { Tools } from '../../actors/job.ts';
import type { DataOf } from '../../events/event.ts';
import type { ProgramScore } from '../../events/schemas/batch.ts';
import type { Problem, Submission } from '../../problems/problem.ts';
import { assess, type Assessment } from '../../projections/run/assessment.ts';
import { type Candidate, isRefused, type RunState } from '../../projections/run/state.ts';
import { trustOf } from '../../projections/run/trust.ts';
import { type Grade, HiddenTests } from './hidden-tests.ts';

function stageOf({ status, failures }: Assessment): ProgramScore['rejectedBy'] {
  if (status !== 'failed') return undefined;
  if (failures.length === 0 || failures.some(({ kind }) => kind === 'sample')) return 'samples';
  return failures.some(({ kind }) => kind !== 'hack') ? 'oracle' : 'hacker';
}

/** Puts the run's own opinion of each program beside the truth. */
function scoresOf(state: RunState, programs: Candidate[], truths: (Grade & { name?: string })[]): ProgramScore[] {
  const trust = trustOf(state);
  const right = programs.filter((_, index) => truths[index]?.checked.verdict === 'AC');
  return programs.map((program, index) => {
    const assessment = assess(state, trust, program);
    const rejectedBy = stageOf(assessment);
    const isRejectionBorneOut =
      rejectedBy && assessment.failures.some(({ id }) => right.some(({ outcomes }) => outcomes[id]?.verdict === 'AC'));
    return { id: program.id, status: assessment.status, rejectedBy, isRejectionBorneOut, ...truths[index]! };
  });
}

/** Every program that the model wrote and the gate kept, on the hidden tests. */
export async function scoreOnHiddenTests(tools: Tools, problem: Problem, state: RunState): Promise<ProgramScore[]> {
  const programs = state.programs.filter(({ id }) => !isRefused(state, id));
  const hidden = new HiddenTests(tools, problem, state, await tools.judge.comparison(problem));
  const distinct = [...new Map(programs.map((program) => [program.code.text, program])).values()];
  const grades = await hidden.grade(distinct);
  const gradeOf = ({ code }: Candidate): Grade => grades[distinct.findIndex((one) => one.code.text === code.text)]!;
  return scoresOf(state, programs, programs.map(gradeOf));
}

/** The given programs, by their official verdicts. One that our compiler refuses says nothing of the tests. */
export function scoreSubmissions(submissions: Submission[], state: RunState): ProgramScore[] {
  const programs = state.programs.filter(({ origin }) => origin === 'given');
  const truths = submissions.map(({ verdict }, index) => ({
    name: state.start.given[index]?.name,
    strict: { verdict },
    checked: { verdict: programs[index]?.compileError === undefined ? verdict : 'CE', passed: 0, total: 0 },
  })) satisfies Grade[];
  return scoresOf(state, programs, truths);
}

/** What a training run learns from. Without hidden tests, or if a verdict is in doubt, its own tests decide. */
export function lessonOf(problem: Problem, scores: ProgramScore[]): DataOf<'ProgramsGraded'> {
  const programs = scores.flatMap(({ id, checked: { verdict, passed, total } }) =>
    verdict === 'undecided' ? [] : [{ program: id, verdict, passed, total }],
  );
  const isSound = problem.tests.length > 0 && programs.length === scores.length;
  return { programs: isSound ? programs : [], trueTags: problem.tags };
}

/** Up to `most` accepted submissions and as many rejected ones, in the set's order. */
export function submissionsOf({ submissions = [] }: Problem, most = Infinity): Submission[] {
  const accepted = submissions.filter(({ verdict }) => verdict === 'AC');
  const rejected = submissions.filter(({ verdict }) => verdict !== 'AC' && verdict !== 'CE');
  return [...accepted.slice(0, most), ...rejected.slice(0, most)];
}
