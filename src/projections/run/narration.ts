import { basename } from 'node:path';
import { counted } from '../../counted.ts';
import type { DataOf, Logged } from '../../events/event.ts';
import type { Role } from '../../events/schemas/common.ts';
import type { RunState } from './state.ts';

export interface Remark {
  role: Role;
  text: string;
}

const firstLine = (text: string): string => text.trim().split('\n', 1)[0] ?? '';
const by = (role: Role, text: string | false): Remark | undefined => (text === false ? undefined : { role, text });

/** The user's own programs come first, and go by their files' names. */
function nameOf(id: string, { programs, start }: RunState): string {
  return basename(start.given[programs.findIndex((program) => program.id === id)]?.name ?? id);
}

function ofVerdicts(program: string, { compileError, outcomes }: DataOf<'ProgramTested'>): string {
  if (compileError !== undefined) return `${program} does not compile`;
  const failed = outcomes.filter(({ verdict }) => verdict !== 'AC');
  const verdicts = [...new Set(failed.map(({ verdict }) => verdict))].join(', ');
  const tests = counted(outcomes.length, 'new test');
  return failed.length === 0
    ? `${program} passes ${tests}`
    : `${program} fails ${failed.length} of ${tests} (${verdicts})`;
}

function ofAttacks(program: string, { stage, routes, finding, leads }: DataOf<'AttacksRun'>): string {
  if (finding) return `${finding.attack} finds a suspect input for ${program}`;
  const inputs = counted(
    routes.reduce((sum, { valid }) => sum + valid, 0),
    'input',
  );
  const lead = leads[0] ? `, with a lead: ${firstLine(leads[0].report)}` : '';
  return `${program} survives ${inputs} ${stage === 'analyst' ? 'from the analyst' : 'made without a model'}${lead}`;
}

/** An event in one line, for progress and for a run's story. `state` is the state after it. */
export function narrate({ type, data }: Logged, state: RunState): Remark | undefined {
  switch (type) {
    case 'ReplyRejected':
      return by(data.role, `reply refused: ${firstLine(data.reason)}`);
    case 'PlanMade':
      return by(
        'planner',
        `plan ${data.plan}: ${data.tags.join(', ') || 'no tags'}${data.answers.kind === 'several' ? '; several answers are valid' : ''}`,
      );
    case 'SkillsRouted':
      return by('solver', `skills offered: ${data.draws.map(({ id }) => id).join(', ')}`);
    case 'ProgramDrafted':
      return by(
        'solver',
        `wrote ${data.plan ? data.program : 'a plain draft'}${data.skills.length > 0 ? ` with ${data.skills.join(', ')}` : ''}`,
      );
    case 'ProgramTested':
      return by('solver', ofVerdicts(nameOf(data.program, state), data));
    case 'FailureShrunk':
      return by(
        'solver',
        data.smaller !== undefined && `shrank a failing input to ${counted(data.smaller.size, 'byte')}`,
      );
    case 'RepairProposed':
      return by('solver', `${data.repair} (${data.action}, ${data.failureClass}): ${firstLine(data.diagnosis)}`);
    case 'RepairJudged':
      return by(
        'solver',
        `${data.repair} is ${data.kept ? 'kept' : `refused: it breaks ${counted(data.regressed.length, 'test')}`}`,
      );
    case 'KitWritten': {
      const written = Object.keys(data.kit).filter((part) => !data.kept?.some((kept) => kept === part));
      return by('oracle', `wrote a ${written.join(', a ')}`);
    }
    case 'SuiteBuilt':
      return by('oracle', `built ${counted(data.tests.length, 'test')}`);
    case 'SuiteAbandoned':
      return by('oracle', `attempt ${data.attempt} failed: ${firstLine(data.reason)}`);
    case 'LargeInputsAnswered':
      return by('oracle', `the verified program answers ${counted(data.tests.length, 'large input')}`);
    case 'ArbiterWritten':
      return by('oracle', 'wrote a second brute force to settle a dispute');
    case 'AnswersReviewed':
      return by(
        'oracle',
        `the brute forces differ on ${data.reviews.filter(({ rival }) => rival).length} of ${counted(data.reviews.length, 'input')}`,
      );
    case 'AttacksRun':
      return by('hacker', ofAttacks(nameOf(data.program, state), data));
    case 'HackConfirmed':
      return by(
        'hacker',
        `broke ${nameOf(data.program, state)} (${data.verdict}, ${counted(data.test.size, 'byte')}). ${firstLine(data.cause)}`,
      );
    case 'PlanPenalised':
      return by('planner', data.choices.length > 0 && "lesson: the plan's advice is penalised");
    case 'ContrastOpened':
      return by('solver', state.hacks.length > 0 && 'lesson: the broken program opens a contrast pair');
    case 'GeneratorHintLearned':
      return by('oracle', 'lesson: a hint for future generators');
    case 'RouteRewarded':
      return by(
        'hacker',
        `lesson: the ${data.routes.find(({ breaks }) => breaks.length > 0)?.route} route is rewarded`,
      );
    default:
      return undefined;
  }
}
