import * as z from 'zod';
import type { DataOf } from '../../events/event.ts';
import { Test } from '../../events/schemas/programs.ts';
import type { PlainJob } from '../job.ts';
import { Answerer } from '../testing/answerer.ts';
import { batches } from '../testing/batches.ts';
import { Ground } from '../testing/ground.ts';
import { loadTest } from '../testing/stored-tests.ts';
import { TestBed } from '../testing/test-bed.ts';

/** The ground's reference is the brute force whose opinion is asked. */
const Task = z.object({ ground: Ground, tests: z.array(Test) });
type Review = DataOf<'AnswersReviewed'>['reviews'][number];

export const reviewAnswers: PlainJob<z.infer<typeof Task>> = {
  role: 'oracle',
  name: 'review',
  task: Task,

  async perform({ ground, tests }, tools) {
    const bed = await TestBed.open(ground, tools);
    const answerer = new Answerer(bed);
    const review = async (test: Test): Promise<Review> => {
      const { input, expected = '' } = await loadTest(test, tools.blobs);
      const isMinimal = test.kind === 'hack' || test.kind === 'shrunk';
      const { text } = await (isMinimal ? bed.answer(input, 10) : answerer.answer(input, test.label));
      if (text === undefined) return { test: test.id, opinion: 'none' };
      if (text === expected || (await bed.compare(input, text, expected)).accepted)
        return { test: test.id, opinion: 'same' };
      return {
        test: test.id,
        opinion: 'differs',
        rival: await bed.store({ input, expected: text }, test.kind, test.label),
      };
    };

    const reviews: Review[] = [];
    for (const batch of batches(tests, ({ size }) => size, 4)) reviews.push(...(await Promise.all(batch.map(review))));
    return { type: 'AnswersReviewed', data: { reviews } };
  },
};
