import type { ProgramScore } from '../../events/schemas/batch.ts';
import type { Slot } from './batches.ts';
import { type Rate, rateOf } from './statistics.ts';

/** The stages of a run. Each includes those before it. */
export const stages = ['samples', 'oracle', 'hacker'] as const;
type Stage = (typeof stages)[number];

/** The runs' accept or reject, crossed with the known verdict. */
export interface Diagnostics {
  /** Wrong programs that are rejected, and right ones that are not, up to each stage. */
  stages: { stage: Stage; detected: Rate; preserved: Rate }[];
  /** Of the accepted programs that we reject, those where another accepted program passes the test that does it. */
  strongerTests: Rate;
  rejected: { id: string; run: string | null; program: string; stage: Stage; borneOut: boolean }[];
  missed: { id: string; run: string | null; program: string; verdict: ProgramScore['checked']['verdict'] }[];
}

export function diagnosticsOf(slots: Slot[]): Diagnostics {
  const programs = slots.flatMap(({ id, place, score, hiddenTests }) =>
    (score?.programs ?? [])
      // The samples alone make no verdict known, and any compiler detects a compile error.
      .filter(({ name, checked }) => (name !== undefined || hiddenTests > 0) && checked.verdict !== 'CE')
      .map((program) => ({ ...program, where: { id, run: place?.run ?? null, program: program.name ?? program.id } })),
  );
  const right = programs.filter(({ checked }) => checked.verdict === 'AC');
  const wrong = programs.filter(({ checked }) => checked.verdict !== 'AC' && checked.verdict !== 'undecided');
  const isRejected = ({ rejectedBy }: ProgramScore, stage: Stage): boolean =>
    rejectedBy !== undefined && stages.indexOf(rejectedBy) <= stages.indexOf(stage);
  const rejected = right.flatMap(({ where, rejectedBy, isRejectionBorneOut }) =>
    rejectedBy ? [{ ...where, stage: rejectedBy, borneOut: isRejectionBorneOut === true }] : [],
  );
  return {
    stages: stages.map((stage) => ({
      stage,
      detected: rateOf(wrong, (program) => isRejected(program, stage)),
      preserved: rateOf(right, (program) => !isRejected(program, stage)),
    })),
    strongerTests: rateOf(rejected, ({ borneOut }) => borneOut),
    rejected,
    missed: wrong
      .filter(({ rejectedBy }) => !rejectedBy)
      .map(({ where, checked }) => ({ ...where, verdict: checked.verdict })),
  };
}
