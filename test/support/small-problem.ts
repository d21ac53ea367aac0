import { bestStretch, hackedSolve, plan, type Script } from './script.ts';

// `bestStretch` with a lower limit on n, for tests and benchmarks that solve it many times.

export function smallProblem(id: string, most = 30) {
  return {
    ...bestStretch,
    id,
    statement: `Problem ${id}. ${bestStretch.statement.replace('200000', String(most))}`,
    tests: [{ input: '2\n-1 -2\n', output: '-1\n' }],
  };
}

/** As `hackedSolve`. No reply depends on how many came before it, so it serves any number of runs. */
export function smallSolve(most = 30): Script {
  const inputSpec = `[{ ints: { n: [1, ${most}] } }, { array: { length: n, values: [-10^9, 10^9] } }]`;
  return { ...hackedSolve, plan: plan({ inputSpec }) };
}
