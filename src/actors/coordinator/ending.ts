import type { DataOf } from '../../events/event.ts';
import { assess, type Assessment } from '../../projections/run/assessment.ts';
import { hasGivenUp, type RunState } from '../../projections/run/state.ts';
import type { Trust } from '../../projections/run/trust.ts';

/** Calls that never gave a usable reply, and the Oracle's last setback. */
function troublesOf(state: RunState): string[] {
  const calls = Object.entries(state.calls).filter(([name]) => hasGivenUp(state, name));
  const abandoned = state.attempts.at(-1)?.abandoned;
  return [
    ...calls.map(([name, { attempts, rejection, reply }]) => {
      const last = reply.truncated ? 'The last was cut off: raise --max-output-tokens.' : `The last: ${rejection}`;
      return `None of ${attempts} replies for "${name}" could be used. ${last}`;
    }),
    ...(abandoned ? [`The Oracle's last attempt failed. ${abandoned.reason}`] : []),
  ];
}

function verdictOn(state: RunState, trust: Trust, [best]: Assessment[]): DataOf<'RunFinished'> {
  const { goal, reference } = state.start;
  const [given] = state.programs;
  const subject = goal === 'hack' && given ? assess(state, trust, given) : best;
  if (goal === 'tests' && reference) {
    const shortfall = `Only ${trust.certified.length} of ${trust.target} tests are certified.`;
    return trust.accepted ? { status: 'verified', reasons: [] } : { status: 'unverified', reasons: [shortfall] };
  }
  if (!subject) return { status: 'failed', reasons: ['The model wrote no program.'] };
  return { status: subject.status, program: subject.program.id, reasons: subject.reasons };
}

export function endingOf(state: RunState, trust: Trust, ranked: Assessment[]): DataOf<'RunFinished'> {
  const ending = verdictOn(state, trust, ranked);
  return ending.status === 'verified' ? ending : { ...ending, reasons: [...ending.reasons, ...troublesOf(state)] };
}
