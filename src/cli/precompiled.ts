import { packagePath } from '../package-path.ts';

// An import of node:fs would load its streams and watchers too.
const { readFileSync } = process.getBuiltinModule('fs');
const { createRequire } = process.getBuiltinModule('module');
const { Script } = process.getBuiltinModule('vm');

/** Runs a bundle that scripts/build-precompiled.ts wrote. V8 ignores bytecode from another version of itself. */
export function loadPrecompiled(name: string): unknown {
  const filename = packagePath('dist', `${name}.cjs`);
  const cachedData = readFileSync(`${filename}.cache`);
  const load = new Script(readFileSync(filename, 'utf8'), { filename, cachedData }).runInThisContext() as (
    require: NodeJS.Require,
    folder: string,
  ) => unknown;
  return load(createRequire(filename), packagePath('dist'));
}
