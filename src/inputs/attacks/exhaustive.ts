import { Dice } from '../generate/dice.ts';
import { generate, novelty } from '../generate/generate.ts';
import { type GeneratedInput, plan } from '../generate/plan.ts';
import type { Spec } from '../nodes.ts';
import { validate } from '../validate.ts';

/** The greatest length and the greatest distance from zero of each stage. */
const stages = [
  [1, 2],
  [2, 2],
  [3, 2],
  [2, 5],
  [4, 2],
  [3, 4],
  [6, 1],
  [4, 4],
  [5, 3],
  [9, 1],
  [1, 12],
  [1, 60],
  [1, 1000],
] as const;
const drawsPerStage = 20_000;
const casesPerInput = 1000;

/** Dice for every sequence of decisions, each once, as an odometer counts. Each must be used before the next is asked for. */
function* allDice(): Iterable<Dice> {
  const digits: { value: number; count: number }[] = [];
  do {
    let at = 0;
    yield new Dice((count) => (digits[at++] ??= { value: 0, count }).value);
    while (digits.length > 0 && ++digits.at(-1)!.value >= digits.at(-1)!.count) digits.pop();
  } while (digits.length > 0);
}

/** Every input of one case with small lengths and values, the smallest first; undefined at the end of each stage. */
function* singleCases(spec: Spec): Iterable<GeneratedInput | undefined> {
  const isNew = novelty();
  for (const [length, reach] of stages) {
    const stage = plan('exhaustive, tiny', 'tiny', [0, length], {
      reach,
      scalarReach: reach + 1,
      enumerating: true,
      shape: { tree: 'random', shuffled: false },
    });
    let left = drawsPerStage;
    for (const dice of allDice()) {
      const input = generate(spec, stage, dice);
      if (input && isNew(input.text)) yield input;
      // A failed draw costs more, and a spec with many of them is better left to random inputs.
      if ((left -= input ? 1 : 8) <= 0) break;
    }
    yield undefined;
  }
}

/** Where the input has a number of cases, many go into each. */
export function* exhaustiveInputs(spec: Spec): Iterable<GeneratedInput> {
  let waiting: GeneratedInput[] = [];
  for (const input of singleCases(spec)) {
    if (input && spec.cases && input.text.startsWith('1\n')) waiting.push(input);
    else if (input) yield input;
    if (waiting.length === casesPerInput || (!input && waiting.length > 0)) {
      yield* packed(spec, waiting);
      waiting = [];
    }
  }
}

function* packed(spec: Spec, inputs: GeneratedInput[]): Iterable<GeneratedInput> {
  for (let [at, count] = [0, inputs.length]; at < inputs.length;) {
    const some = inputs.slice(at, at + count);
    const text = `${some.length}\n${some.map((input) => input.text.slice(2)).join('')}`;
    if (some.length > 1 && validate(spec, text) !== undefined) count = some.length >> 1;
    else {
      yield { ...some[0]!, text };
      at += some.length;
    }
  }
}
