import type { PassCount } from '../events/schemas/outcomes.ts';
import { assess, type Assessment } from '../projections/run/assessment.ts';
import type { Candidate, RunState } from '../projections/run/state.ts';
import type { Trust } from '../projections/run/trust.ts';

/** How the programs did in the end: on the hidden tests if the run was graded, and else on its own. */
export interface Reckoning {
  ranked: Assessment[];
  /** Whether there are tests good enough to compare programs by. */
  hasTests: boolean;
  scoreOf: (program: Candidate) => PassCount;
  isRight: (program: Candidate) => boolean;
}

export function reckon(state: RunState, trust: Trust, ranked: Assessment[]): Reckoning {
  const grades = state.grades?.programs ?? [];
  const gradeOf = ({ id }: Candidate): (typeof grades)[number] | undefined =>
    grades.find(({ program }) => program === id);
  return {
    ranked,
    hasTests: grades.length > 0 || trust.accepted,
    scoreOf(program) {
      const { passed, total } = gradeOf(program) ?? assess(state, trust, program).score;
      return { passed, total };
    },
    isRight(program) {
      const grade = gradeOf(program);
      return grade ? grade.verdict === 'AC' : assess(state, trust, program).status === 'verified';
    },
  };
}
