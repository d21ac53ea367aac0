import type { Actor } from '../job.ts';
import { answerLarge } from './answer-large.ts';
import { buildSuite } from './build-suite.ts';
import { reviewAnswers } from './review-answers.ts';
import { writeArbiter } from './write-arbiter.ts';
import { writeKit } from './write-kit.ts';

export const oracle: Actor = {
  jobs: [writeKit, buildSuite, writeArbiter, reviewAnswers, answerLarge],
  lesson: ({ test, tags, verdict, attack, cause }) => ({
    type: 'GeneratorHintLearned',
    data: {
      test,
      tags,
      hint: `${verdict} on ${attack} inputs: ${cause}`,
    },
  }),
};
