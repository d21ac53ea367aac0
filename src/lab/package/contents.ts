import { basename } from 'node:path';
import { groundOf } from '../../actors/testing/ground.ts';
import type { Code, Test } from '../../events/schemas/programs.ts';
import type { Verdict } from '../../problems/problem.ts';
import { ranking } from '../../projections/run/assessment.ts';
import type { Candidate, RunState } from '../../projections/run/state.ts';
import type { Trust } from '../../projections/run/trust.ts';

export interface PackagedTest {
  /** Its path under `data`, without the ending. */
  name: string;
  test: Test & { answer: NonNullable<Test['answer']> };
}

export interface Submission {
  path: string;
  code: Code;
  /** What a judge says of it on the package's tests. */
  verdict: Verdict;
  stoppedBy: { test: string; verdict: Verdict }[];
  /** A failure on a large input that is not in the package, for want of an answer. */
  unpackagedFailure?: Verdict;
}

/** What a run of `tests` has to put into a package. */
export interface Contents {
  tests: PackagedTest[];
  /** Valid inputs that have no trusted answer. */
  leftOut: number;
  /** The user's programs. */
  programs: Submission[];
  /** A program that gives every answer. */
  solution: Code | undefined;
}

function named(group: string, tests: PackagedTest['test'][]): PackagedTest[] {
  return tests.map((test, index) => {
    const words = test.kind === 'sample' ? [] : (test.label.toLowerCase().match(/[a-z0-9]+/g) ?? []);
    const hack = test.kind === 'hack' && words[0] !== 'hack' ? ['hack'] : [];
    return { name: `${group}/${[String(index + 1).padStart(3, '0'), ...hack, ...words.slice(0, 5)].join('-')}`, test };
  });
}

function submissionOf(path: string, program: Candidate, tests: PackagedTest[], others: Test[]): Submission {
  const failureOn = ({ id }: Test): Verdict | undefined => {
    const verdict = program.outcomes[id]?.verdict;
    return verdict === 'AC' || verdict === 'skipped' || verdict === 'undecided' ? undefined : verdict;
  };
  const stoppedBy = tests.flatMap(({ name, test }) => {
    const verdict = failureOn(test);
    return verdict ? [{ test: name, verdict }] : [];
  });
  const unpackagedFailure = others.map(failureOn).find((verdict) => verdict !== undefined && verdict !== 'WA');
  return { path, code: program.code, verdict: stoppedBy[0]?.verdict ?? 'AC', stoppedBy, unpackagedFailure };
}

export function contentsOf(state: RunState, trust: Trust): Contents {
  const inputs = new Set<string>();
  const trusted = state.tests.flatMap(({ answer, ...test }) => {
    const isNew = answer && trust.standing.get(test.id) === 'trusted' && inputs.size < inputs.add(test.input).size;
    return isNew ? [{ ...test, answer }] : [];
  });
  const samples = trusted.filter(({ kind }) => kind === 'sample');
  const secret = trusted.filter(({ kind }) => kind !== 'sample').sort((a, b) => a.size - b.size);
  const tests = [...named('sample', samples), ...named('secret', secret)];
  const others = state.tests.filter(({ input }) => !inputs.has(input));
  const verified = ranking(state, trust).find(({ status }) => status === 'verified');
  return {
    tests,
    leftOut: new Set(others.map(({ input }) => input)).size,
    programs: state.programs
      .filter(({ origin }) => origin === 'given')
      .map((program, index) => submissionOf(state.start.given[index]?.name ?? program.id, program, tests, others)),
    solution: verified?.program.code ?? groundOf(state, trust).reference?.code,
  };
}

/** A name that the format allows, and that no other program of the package has. */
export function fileStemOf({ path }: Submission, index: number): string {
  return `${index + 1}-${basename(path)
    .replace(/\.[^.]*$/, '')
    .replaceAll(/[^\w-]+/g, '_')}`;
}
