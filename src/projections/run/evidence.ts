import { basename } from 'node:path';
import type { DataOf } from '../../events/event.ts';
import type { PassCount } from '../../events/schemas/outcomes.ts';
import type { Test } from '../../events/schemas/programs.ts';
import type { Status } from '../../events/schemas/run.ts';
import { assess } from './assessment.ts';
import { type Candidate, isRefused, type Repair, type RunState } from './state.ts';
import { type Standing, trustOf } from './trust.ts';

export interface ProgramEvidence extends Pick<Candidate, 'id' | 'code' | 'origin' | 'compileError' | 'outcomes'> {
  /** `refused`: a patch that the gate turned down. */
  status: Status | 'refused';
  score: PassCount;
  reasons: string[];
  /** What it is a change of: its parent, or else the program written before it. */
  previous?: string;
  skills: string[];
  /** Of a user's program, without its folder. */
  file?: string;
  repair?: Repair;
  /** On the hidden tests of a training. */
  grade?: DataOf<'ProgramsGraded'>['programs'][number];
}

export interface TestEvidence extends Test {
  /** Null for a test without an answer, or one that is no longer in use. */
  standing: Standing | null;
}

export interface HackEvidence extends DataOf<'HackConfirmed'> {
  test: TestEvidence;
  retracted: boolean;
}

/** Every program, test and hack of a run, with what the run makes of it. */
export interface Evidence {
  programs: ProgramEvidence[];
  tests: TestEvidence[];
  hacks: HackEvidence[];
}

export function evidenceOf(state: RunState): Evidence {
  const trust = trustOf(state);
  const withStanding = (test: Test): TestEvidence => ({ ...test, standing: trust.standing.get(test.id) ?? null });
  const programs = state.programs.map((program, index): ProgramEvidence => {
    const { id, code, origin, compileError, outcomes } = program;
    const { status, score, reasons } = assess(state, trust, program);
    const repair = state.repairs.find((proposed) => proposed.repair === id);
    return {
      id,
      code,
      origin,
      compileError,
      outcomes,
      status: isRefused(state, id) ? 'refused' : status,
      score,
      reasons,
      previous: repair?.parent ?? state.programs[index - 1]?.id,
      skills: state.drafts.find((draft) => draft.program === id)?.skills ?? [],
      file: origin === 'given' ? basename(state.start.given[index]!.name) : undefined,
      repair,
      grade: state.grades?.programs.find((graded) => graded.program === id),
    };
  });
  return {
    programs,
    tests: state.tests.map(withStanding),
    hacks: state.hacks.map((hack) => ({
      ...hack,
      test: withStanding(hack.test),
      retracted: state.retracted[hack.test.id] === true,
    })),
  };
}
