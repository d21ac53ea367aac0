import type { Dice } from '../generate/dice.ts';
import { generate, generateAll, type Maker, scout } from '../generate/generate.ts';
import type { GeneratedInput, Plan } from '../generate/plan.ts';
import type { Spec } from '../nodes.ts';

export interface Attack {
  name: string;
  route: 'semantic' | 'stress' | 'antihash';
  /** The likely cause of a failure on one of these inputs. */
  cause: string;
  /** Its share of the time, if not 1. Searches go on finding faults long after the others have stopped. */
  share?: number;
  /** Made one by one as they are asked for. They can be gone through once. */
  inputs: Iterable<GeneratedInput>;
}

/** An attack that has no dice yet. */
export interface Recipe extends Omit<Attack, 'inputs'> {
  inputs: (dice: Dice, spec: Spec) => Iterable<GeneratedInput>;
}

type Plans = (dice: Dice, spec: Spec) => Iterable<Plan>;

const madeBy =
  (make: Maker) =>
  (plans: Plans): Recipe['inputs'] =>
  (dice, spec) =>
    generateAll(spec, plans(dice, spec), dice, make);

export const asPlanned = madeBy(generate);
export const scouted = madeBy(scout);
