// The entry of a package's input validator. It is bundled on its own, and speaks ICPC's exit codes.
import { readFileSync } from 'node:fs';
import { compileSpec } from '../../inputs/spec.ts';
import { validate } from '../../inputs/validate.ts';
import type { InputSpec } from '../../problems/input-spec.ts';

const spec = JSON.parse(readFileSync(new URL('spec.json', import.meta.url), 'utf8')) as InputSpec;
const fault = validate(compileSpec(spec), readFileSync(0, 'utf8'));
if (fault !== undefined) console.error(fault);
process.exitCode = fault === undefined ? 42 : 43;
