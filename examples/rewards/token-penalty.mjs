const penaltyPerToken = 0.1 / 10_000;

/**
 * Each role pays for the tokens that it has used in the run.
 * @type {import('solvita').RewardFunction}
 */
export default function reward(outcome, { standard, used }) {
  // A hack's penalty is a second reward for a plan, which pays for its tokens when it is concluded.
  if (standard === undefined || outcome.type === 'PlanPenalised') return standard;
  // The fold clips afterwards, so a reward above 1 would hide the penalty.
  return Math.min(1, standard) - penaltyPerToken * used.role.tokens;
}
