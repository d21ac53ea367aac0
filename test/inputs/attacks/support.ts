import { attackInputs } from '../../../src/inputs/attacks/attacks.ts';

export const attack = (name, spec, options = {}) =>
  attackInputs(spec, { source: '', seed: 1, bucketCounts: [], ...options }).find((one) => one.name === name);
