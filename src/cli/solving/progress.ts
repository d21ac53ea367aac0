import type { DriveOptions } from '../../actors/coordinator/drive.ts';
import type { Step } from '../../actors/steps.ts';
import type { Team } from '../../actors/team.ts';
import { counted } from '../../counted.ts';
import type { Logged } from '../../events/event.ts';
import { Role } from '../../events/schemas/common.ts';
import { narrate, type Remark } from '../../projections/run/narration.ts';
import type { RunState } from '../../projections/run/state.ts';
import type { CommonOptions } from '../command.ts';
import { openDisplay } from '../live-display.ts';

const activities: Record<string, string> = {
  plan: 'planning',
  'plain-draft': 'writing a plain draft',
  draft: 'drafting',
  test: 'testing',
  shrink: 'shrinking a failing input',
  repair: 'repairing',
  reference: 'writing a reference',
  certify: 'building tests',
  arbiter: 'writing a second brute force',
  review: 'comparing the brute forces',
  attack: 'attacking',
  analysis: 'looking for weak points',
};
const spinner = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const frameMs = 100;

export function remarkLine(ms: number, { role, text }: Pick<Remark, 'text'> & { role: string }): string {
  return `${(ms / 1000).toFixed(1).padStart(6)} s  ${role.padEnd(8)} ${text}`;
}

function panel(steps: Step[], { spend }: RunState): string {
  const frame = spinner[Math.floor(Date.now() / frameMs) % spinner.length];
  const lanes = Role.options.map((role) => {
    const jobs = new Set(
      steps.flatMap((step) => (step.kind === 'task' && step.role === role ? [activities[step.job]] : [])),
    );
    return `       ${jobs.size > 0 ? frame : ' '}  ${role.padEnd(8)} ${[...jobs].join(', ') || '·'}`;
  });
  const seconds = Math.round((spend.ms + Date.now() - (spend.lastTime ?? Date.now())) / 1000);
  const tokens = spend.tokens.prompt + spend.tokens.completion;
  return [
    '',
    ...lanes,
    `          ${seconds} s, ${counted(spend.calls, 'call')}${tokens > 0 ? `, ${counted(tokens, 'token')}` : ''}`,
  ].join('\n');
}

/** Shows how the networks' digests change between a hack and the last of its four lessons. */
function lessonWatcher(team: Team, print: (line: string) => void): (event: Logged, state: RunState) => void {
  let before: Partial<Record<Role, string>> | undefined;
  let lessons = 0;
  return ({ type, id }, { start, spend }) => {
    if (start.learning === 'frozen') return;
    if (type === 'HackConfirmed') [before, lessons] = [team.digests(), 0];
    if (!before || !id?.includes('/failure/') || ++lessons < Role.options.length) return;
    const [old, now] = [before, team.digests()];
    const changes = Role.options.map(
      (role) =>
        `${role} ${old[role] === now?.[role] ? 'unchanged' : `${old[role]?.slice(0, 4)}→${now?.[role].slice(0, 4)}`}`,
    );
    print(remarkLine(spend.ms, { role: 'networks', text: changes.join(', ') }));
  };
}

/** A line per event on stderr. On a terminal, a panel under the lines shows what each agent is doing. */
export async function showProgress(
  team: Team,
  options: CommonOptions,
): Promise<Pick<DriveOptions, 'onEvent' | 'onSteps' | 'onNotice'> & { close: () => void }> {
  let draw: (() => string) | undefined;
  const { print, close } = await openDisplay(options, frameMs, () => draw?.() ?? '');
  const watchLessons = lessonWatcher(team, print);

  return {
    onEvent(event, state) {
      const remark = narrate(event, state);
      if (remark) print(remarkLine(state.spend.ms, remark));
      watchLessons(event, state);
    },
    onSteps(steps, state) {
      if (!draw) print(`Run ${state.run}: ${state.start.title ?? state.start.problemId}`);
      draw = () => panel(steps, state);
    },
    onNotice: (text) => print(`note: ${text}`),
    close,
  };
}
