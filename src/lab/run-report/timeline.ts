import { decide } from '../../actors/coordinator/decide.ts';
import type { Logged } from '../../events/event.ts';
import type { Role } from '../../events/schemas/common.ts';
import { narrate } from '../../projections/run/narration.ts';
import { callOf, type RunState } from '../../projections/run/state.ts';

/** One thing that a role did, on the run's own clock, which stands still between a stop and its resumption. */
export interface Span {
  role: Role;
  /** A model call, work without the model, or an instant. */
  kind: 'call' | 'work' | 'moment';
  startMs: number;
  endMs: number;
  /** Null while the run still waits for it. */
  seq: number | null;
  text: string;
  isSetback: boolean;
  /** What it is about, where that has a place of its own in the report. */
  subject?: { of: 'program' | 'hack' | 'call' | 'routing'; id: string };
}

type Task = Pick<Span, 'role' | 'kind' | 'startMs' | 'text'>;

function subjectOf({ type, data, seq, id = '' }: Logged): Span['subject'] {
  if (type === 'ModelReplied') return { of: 'call', id: String(seq) };
  if (type === 'SkillsRouted') return { of: 'routing', id };
  if (type === 'HackConfirmed') return { of: 'hack', id: data.test.id };
  if (type === 'ProgramDrafted' || type === 'ProgramTested') return { of: 'program', id: data.program };
  if (type === 'RepairJudged' || (type === 'RepairProposed' && data.code)) return { of: 'program', id: data.repair };
  return undefined;
}

function isSetback({ type, data }: Logged): boolean {
  if (type === 'ProgramTested')
    return data.compileError !== undefined || data.outcomes.some(({ verdict }) => verdict !== 'AC');
  if (type === 'RepairJudged') return !data.kept;
  return type === 'HackConfirmed' || type === 'ReplyRejected' || type === 'SuiteAbandoned';
}

/** The log says when a task ended. It began when `decide` first asked for it, so its time includes any wait for a core. */
export class Timeline {
  private readonly ended: Span[] = [];
  private awaited = new Map<string, Task>();

  see(event: Logged, state: RunState): void {
    const { type, data, seq, id = '' } = event;
    const endMs = state.spend.ms;
    const task = this.awaited.get(id);
    const call = type === 'ModelReplied' && { role: data.role, text: `model call: ${callOf(id)}` };
    const remark = call || narrate(event, state);
    if (remark) {
      const { kind = 'moment', startMs = endMs } = task ?? {};
      this.ended.push({ ...remark, kind, startMs, endMs, seq, isSetback: isSetback(event), subject: subjectOf(event) });
    }

    const tasks = (state.stopped ? [] : decide(state)).flatMap((step): [string, Task][] => {
      if (step.kind !== 'task' || step.turn?.reply) return [];
      const text = step.turn ? `model call: ${callOf(step.id)}` : step.job;
      const fresh: Task = { role: step.role, kind: step.turn ? 'call' : 'work', startMs: endMs, text };
      return [[step.id, this.awaited.get(step.id) ?? fresh]];
    });
    // A task that is no longer asked for runs to its end all the same.
    this.awaited.delete(id);
    this.awaited = new Map(state.stopped || state.finished ? [] : [...this.awaited, ...tasks]);
  }

  spans({ spend }: RunState): Span[] {
    const open = [...this.awaited.values()].map((task) => ({ ...task, endMs: spend.ms, seq: null, isSetback: false }));
    return [...this.ended, ...open];
  }
}
