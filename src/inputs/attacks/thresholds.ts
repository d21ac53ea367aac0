// Where the answer is a step function of some value, a rounding error or a `<` for a `<=` shows only next to a step.
// Chance does not find that place among 10^18, but a binary search on the reference's answers does.
import { isContent, withValues } from '../edit/refit.ts';
import type { Dice } from '../generate/dice.ts';
import { generate } from '../generate/generate.ts';
import { type GeneratedInput, plan } from '../generate/plan.ts';
import { add, divide, type Int, magnitude, multiply, subtract } from '../integers.ts';
import { cellsOf, type Part, type Spec } from '../nodes.ts';
import { print } from '../print.ts';
import { validate } from '../validate.ts';
import { isWide } from './ceilings.ts';
import { type Pool, smallParts } from './pool.ts';

/** Gives the next input to try, and is told its answer. */
type Search = Generator<string, void, string>;

/** Moves one value ever further until the answer changes, and then closes in on the change. */
function* towardsStep(textWith: (value: Int) => string | undefined, start: Int, direction: number): Search {
  let last = textWith(start);
  if (last === undefined) return;
  const first = yield last;
  let [same, changed]: [Int, Int?] = [start];
  for (
    let stride: Int = direction;
    changed === undefined || magnitude(subtract(changed, same)) > 1;
    stride = multiply(stride, 16)
  ) {
    const value: Int = changed === undefined ? add(start, stride) : divide(add(same, changed), 2);
    const text = textWith(value);
    // A value past its bound is moved back onto it.
    if (text === undefined || (text === last && changed === undefined)) return;
    if ((yield (last = text)) === first) same = value;
    else changed = value;
  }
}

/** Of integers only. Statements promise that reals keep clear of such places, and a spec cannot say so. */
function searchFrom(spec: Spec, parts: Part[], dice: Dice): Search | undefined {
  const cell = dice.oneOf(cellsOf(parts).filter((one) => isContent(one) && isWide(spec, one.field)));
  if (!cell) return undefined;
  const at = dice.below(cell.values.length);
  const textWith = (value: Int): string | undefined => {
    const fitted = withValues(parts, cell, cell.values.with(at, value));
    const text = fitted && print(fitted);
    return text !== undefined && validate(spec, text) === undefined ? text : undefined;
  };
  return towardsStep(textWith, cell.values[at]!, dice.oneOf([-1, 1]));
}

export function* thresholdInputs(spec: Spec, pool: Pool, dice: Dice): Iterable<GeneratedInput> {
  const wide = plan('wide values', 'tiny', [1, 4], { share: 'equal' });
  // Several searches may be under way, each waiting for its answer.
  const answered: [Search, string][] = [];
  for (let patience = 100; patience > 0; patience--) {
    const start = (): Part[] | undefined =>
      dice.below(2) === 0 ? pool.draw(dice) : smallParts(spec, generate(spec, wide, dice)?.text);
    const [search, answer = ''] = answered.pop() ?? [searchFrom(spec, start() ?? [], dice)];
    const text = search?.next(answer).value;
    if (!search || text === undefined) continue;
    patience = 100;
    yield {
      text,
      label: 'towards a threshold, small',
      size: 'small',
      report: (outcome) => {
        if (outcome.answer !== undefined) answered.push([search, outcome.answer]);
      },
    };
  }
}
