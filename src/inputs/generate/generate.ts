import { createHash } from 'node:crypto';
import { Misfit, type Spec } from '../nodes.ts';

import { validate } from '../validate.ts';
import type { Dice } from './dice.ts';
import { Generator } from './generator.ts';
import type { GeneratedInput, Plan } from './plan.ts';
import { maxValues, Progress, TooLarge } from './progress.ts';

/** A valid input that follows the plan as far as the spec lets it, or undefined if none was found. */
export function generate(
  spec: Spec,
  plan: Plan,
  dice: Dice,
  enlarge?: GeneratedInput['enlarge'],
): GeneratedInput | undefined {
  let sizeCap = maxValues;
  for (let attempts = plan.enumerating ? 1 : plan.size === 'max' ? 8 : 3; attempts > 0; attempts--) {
    const progress = new Progress(spec, plan, dice, sizeCap);
    try {
      const text = new Generator(progress).nodes(spec.nodes);
      if (validate(spec, text) === undefined)
        return { text, label: plan.label, size: plan.size, ...(enlarge && progress.isScaledDown && { enlarge }) };
    } catch (error) {
      if (error instanceof TooLarge) {
        if (progress.largestSize <= 1 || progress.largestSize > sizeCap || plan.enumerating) return undefined;
        // This failure comes early and costs little, so it is not counted.
        attempts++;
        sizeCap = Math.floor(progress.largestSize * 0.7);
        continue;
      }
      if (!(error instanceof Misfit)) throw error;
    }
    if (progress.largestSize > 20) sizeCap = Math.floor(Math.min(sizeCap, progress.largestSize) / 3);
  }
  return undefined;
}

/** The numbers and letters of a scout, and of its enlargements short of the full size. */
const scoutRooms = [30_000, 150_000, 750_000];

/** A maximal input scaled down. It costs a fraction of the whole, and already shows a time that grows too fast. */
export function scout(spec: Spec, plan: Plan, dice: Dice, [room, ...rooms] = scoutRooms): GeneratedInput | undefined {
  if (plan.size !== 'max' || plan.room !== undefined || room === undefined) return generate(spec, plan, dice);
  const enlarge = (): GeneratedInput | undefined => scout(spec, plan, dice, rooms);
  return generate(spec, { ...plan, room }, dice, enlarge) ?? enlarge();
}

export type Maker = (spec: Spec, plan: Plan, dice: Dice) => GeneratedInput | undefined;

/** Says of each text whether it is the first of its kind. */
export function novelty(): (text: string) => boolean {
  const seen = new Set<string>();
  return (text) =>
    seen.size < seen.add(text.length > 64 ? createHash('sha1').update(text).digest('base64') : text).size;
}

/** Of a draw that gave nothing new, by about the work that it took. */
function costOf({ size }: Plan, repeated: GeneratedInput | undefined): number {
  if (repeated) return 1 + Math.floor(repeated.text.length / 2000);
  return size === 'max' ? 100 : 20;
}

/** The distinct inputs of the plans. Endless plans end once they have long given nothing new. */
export function* generateAll(
  spec: Spec,
  plans: Iterable<Plan>,
  dice: Dice,
  make: Maker = generate,
): Iterable<GeneratedInput> {
  const isNew = novelty();
  let patience = 1000;
  let found = 0;
  for (const plan of plans) {
    const input = make(spec, plan, dice);
    if (input && isNew(input.text)) {
      patience = 1000 + 20 * Math.min(++found, 500);
      yield { ...input, report: plan.report };
    } else if ((patience -= costOf(plan, input)) < 0) return;
  }
}
