import pLimit from 'p-limit';
import { Learner, type LearnerOptions } from '../actors/learning/learner.ts';
import type { DataOf, Entry } from '../events/event.ts';
import type { Home } from '../events/home.ts';
import type { Problem } from '../problems/problem.ts';
import { study } from './warm-start/study.ts';

export interface WarmStart {
  /** Problems added to the graph. */
  problems: number;
  /** Those of them with a contrast between a failed and an accepted submission. */
  contrasts: number;
  /** Problems that an earlier warm start or training had added. */
  known: number;
  /** Problems with no tag, editorial or accepted submission. */
  unusable: number;
}

export interface WarmStartOptions extends Pick<LearnerOptions, 'policy' | 'skillFolders'> {
  /** Take at most this many problems of the set, counting the known ones, so that a repeat adds nothing. */
  limit?: number;
}

const batchSize = 256;

/** Builds the skill graph from tags, editorials and submissions, with no model call. It can be stopped and repeated. */
export async function warmStart(
  home: Home,
  problems: AsyncIterable<Problem> | Iterable<Problem>,
  options: WarmStartOptions = {},
): Promise<WarmStart> {
  const learner = await Learner.open(home, options);
  const { graph } = learner.networks();
  const counts: WarmStart = { problems: 0, contrasts: 0, known: 0, unusable: 0 };
  const isKnown = (data: DataOf<'ProblemStudied'>): boolean =>
    graph.problemsByStatement.get(data.statement)?.privileged === true;
  const batch = new Map<string, DataOf<'ProblemStudied'>>();

  async function flush(): Promise<void> {
    await pLimit(16).map(batch.keys(), (statement) => home.blobs.put(statement));
    await learner.append(() => {
      const fresh = [...batch.values()].filter((data) => !isKnown(data));
      counts.problems += fresh.length;
      counts.known += batch.size - fresh.length;
      counts.contrasts += fresh.filter(({ contrast }) => contrast).length;
      return fresh.map((data): Entry => ({ type: 'ProblemStudied', data }));
    });
    batch.clear();
  }

  let taken = 0;
  for await (const problem of problems) {
    const data = study(graph, problem);
    if (!data) counts.unusable++;
    else if (batch.has(problem.statement)) counts.known++;
    else batch.set(problem.statement, data);
    if (data && ++taken === options.limit) break;
    if (batch.size === batchSize) await flush();
  }
  await flush();
  await learner.close();
  return counts;
}
