import type { DataOf } from '../../events/event.ts';
import { type Kit, Part } from '../../events/schemas/oracle.ts';
import type { RunState } from '../../projections/run/state.ts';
import { hasSeveralAnswers } from '../../projections/run/trust.ts';
import { specOf } from '../testing/ground.ts';

/** The programs that an attempt asks the model for, and those that it has already. */
export interface Order {
  parts: Part[];
  kept: Partial<Kit>;
}

type Suite = DataOf<'SuiteBuilt'>;

const answeredIn = ({ tests }: Suite): number => tests.filter(({ kind }) => kind === 'suite').length;

export function fallsShort(state: RunState, suite: Suite): boolean {
  return answeredIn(suite) / suite.target < state.start.settings.tau;
}

/** What the Solver says is wrong with the inputs. */
export function complaints(state: RunState): RunState['repairs'] {
  return state.repairs.filter(({ action }) => action === 'invalid-input');
}

function partsNeeded(state: RunState, attempt: number): Part[] {
  const { spec, unstated } = specOf(state);
  const earlier = state.attempts.slice(0, attempt - 1);
  const needsValidator = !spec || unstated.length > 0 || complaints(state).length > 0;
  const needed: Record<Part, boolean> = {
    reference: !state.start.reference,
    checker: hasSeveralAnswers(state) && !state.start.has.checker,
    validator: needsValidator,
    // If the spec's inputs were too large for a brute force, a generator can make smaller ones.
    generator: needsValidator || earlier.some(({ suite }) => suite && answeredIn(suite) < suite.target),
  };
  return Part.options.filter((part) => needed[part]);
}

/** The parts that may be why an attempt did not stand. */
function suspectsOf(state: RunState, attempt: number): readonly Part[] {
  const { abandoned, suite } = state.attempts[attempt - 1] ?? {};
  if (!suite) return abandoned?.suspects ?? Part.options;
  if (fallsShort(state, suite)) return ['reference', 'validator', 'generator'];
  const hasComplaint = complaints(state).some(({ attempts }) => attempts === attempt);
  return hasComplaint ? ['validator', 'generator'] : ['reference', 'checker'];
}

/** The first retry asks only for what may be at fault. If that fails too, the blame may be misplaced, so nothing is kept. */
export function orderFor(state: RunState, attempt: number): Order {
  const { reference } = state.start;
  const given = reference ? { reference } : {};
  const needed = partsNeeded(state, attempt);
  const earlier = attempt === 2 ? state.attempts[0]?.kit : undefined;
  const sound = needed.filter((part) => earlier?.[part] && !suspectsOf(state, 1).includes(part));
  const parts = needed.filter((part) => !sound.includes(part));
  if (parts.length === 0) return { parts: needed, kept: given };
  return { parts, kept: { ...given, ...Object.fromEntries(sound.map((part) => [part, earlier?.[part]])) } };
}

export function setbacksOf(state: RunState): string[] {
  const failures = state.attempts.map(({ abandoned, suite }) => {
    if (abandoned) return abandoned.reason;
    return suite && answeredIn(suite) < suite.target
      ? `Only ${answeredIn(suite)} of ${suite.target} inputs were answered. ${suite.shortfall ?? ''}`.trim()
      : 'Its tests were not borne out by other programs.';
  });
  return [
    ...failures,
    ...complaints(state).map(({ diagnosis }) => `A generated input is said to break the statement: ${diagnosis}`),
  ];
}
