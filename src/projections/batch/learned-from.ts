import type { BlobRef } from '../../events/blobs.ts';
import type { Projection } from '../../events/follower.ts';

export interface Lesson {
  problemId: string;
  /** The first event that could teach the networks about it. */
  position: number;
}

/** By statement, every problem that the networks may have learned from: in a warm start, a run or a simulation. */
export const learnedFrom: Projection<Map<BlobRef, Lesson>> = {
  name: 'learned-from-1',
  wants: (type) => ['RunStarted', 'ProblemStudied', 'AnalysisLearned'].includes(type),
  initial: () => new Map(),
  apply(lessons, { type, data, seq }) {
    const teaches =
      type === 'ProblemStudied' || type === 'AnalysisLearned' || (type === 'RunStarted' && data.learning !== 'frozen');
    if (teaches && !lessons.has(data.statement))
      lessons.set(data.statement, { problemId: data.problemId, position: seq });
    return lessons;
  },
};
