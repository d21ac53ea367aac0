import type { Logged } from '../../events/event.ts';
import type { Role } from '../../events/schemas/common.ts';
import { trackKeys } from '../../projections/history/tracks.ts';
import type { Archive } from '../history/archive.ts';
import { nodeTrack } from './past.ts';

/** An item's score in the situation that it was chosen for, before and after a lesson. */
export interface ItemMove {
  id: string;
  reward: number;
  before: number;
  after: number;
}

/** What one hack taught each of the four networks. */
export interface HackEffect {
  test: string;
  /** The hack's answer was found wrong later, and these lessons were taken back. */
  retracted: boolean;
  /** The advice behind the broken program's plan. */
  planner: ItemMove[];
  /** The contrast node. It has links once a repair has held. */
  solver: { m: number; cause: string; divergence: string | null; links: { skill: string; weight: number }[] } | null;
  /** The generator hint: a new item, or one that said nearly the same. */
  oracle: { item: string; hint: string; isNew: boolean } | null;
  /** The round's routes and advice. */
  hacker: ItemMove[];
}

type Lesson = 'PlanPenalised' | 'ContrastOpened' | 'ContrastCompleted' | 'GeneratorHintLearned' | 'RouteRewarded';

function itemMoves(archive: Archive, events: Logged[], role: Role, position: number): ItemMove[] {
  const moves = new Map<string, ItemMove>();
  for (const { type, data } of events) {
    if (type !== 'ItemsChosen' || data.role !== role) continue;
    for (const { id } of data.draws) {
      const tracks = [undefined, ...data.features].map((feature) => archive.track(trackKeys.item(role, id, feature)));
      if (!tracks.every((track) => track.position(track.rowAt(position)) === position)) continue;
      const scoreAt = (at: number): number => tracks.reduce((sum, track) => sum + track.valueAt(at), 0);
      const reward = tracks[0]!.reward(tracks[0]!.rowAt(position));
      moves.set(id, { id, reward, before: scoreAt(position - 1), after: scoreAt(position) });
    }
  }
  return [...moves.values()];
}

function contrastOf(
  archive: Archive,
  opened: Logged<'ContrastOpened'>,
  completed?: Logged<'ContrastCompleted'>,
): HackEffect['solver'] {
  const { networks, nodes } = archive.history;
  const source = networks.graph.problemsByStatement.get(opened.data.statement);
  const node = nodes.get(source?.id ?? 0)?.find(({ id }) => id === opened.seq);
  const links = node?.skills.map((skill, link) => ({
    skill: networks.graph.skills[skill]!.id,
    weight: nodeTrack(archive, node).value(0, 1 + link),
  }));
  return {
    m: opened.seq,
    cause: opened.data.cause,
    divergence: completed?.data.divergence ?? null,
    links: links ?? [],
  };
}

function effectOf(archive: Archive, events: Logged[], test: string): HackEffect {
  const lesson = <Type extends Lesson | 'TestRetracted'>(type: Type): Logged<Type> | undefined =>
    events.find((event) => event.type === type && 'test' in event.data && event.data.test === test) as
      Logged<Type> | undefined;
  const moves = (role: Role, taught?: { seq: number }): ItemMove[] =>
    taught ? itemMoves(archive, events, role, taught.seq) : [];
  const [opened, hinted] = [lesson('ContrastOpened'), lesson('GeneratorHintLearned')];
  const hint = hinted && archive.history.hints.get(hinted.seq);
  return {
    test,
    retracted: lesson('TestRetracted') !== undefined,
    planner: moves('planner', lesson('PlanPenalised')),
    solver: opened ? contrastOf(archive, opened, lesson('ContrastCompleted')) : null,
    oracle: hint ? { ...hint, hint: hinted.data.hint } : null,
    hacker: moves('hacker', lesson('RouteRewarded')),
  };
}

/** For each hack of a run that was learned from. */
export function hackEffects(archive: Archive, events: Logged[]): HackEffect[] {
  const tests = events.flatMap(({ type, data }) => (type === 'RouteRewarded' ? [data.test] : []));
  return [...new Set(tests)].map((test) => effectOf(archive, events, test));
}
