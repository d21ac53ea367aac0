import { execa } from 'execa';
import { packagePath } from '../../src/package-path.ts';

const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(OPENAI_|AZURE_|SOLVITA_(?!CACHE))/.test(name)),
);

/** Runs the built command without the developer's own model settings. `prefix` is what to run it under. Never throws on an exit code. */
export function solvita(
  args: string[],
  options: { cwd?: string; env?: Record<string, string>; input?: string; prefix?: string[] } = {},
) {
  const { prefix = [], ...rest } = options;
  const [file, ...words] = [...prefix, process.execPath, packagePath('dist/solvita.js'), ...args];
  return execa(file!, words, {
    ...rest,
    env: { ...inherited, ...options.env },
    extendEnv: false,
    reject: false,
  });
}

/** The same with `--json`, and the document parsed. */
export async function solvitaJson(...[args, options]: Parameters<typeof solvita>) {
  const { exitCode, stdout, stderr } = await solvita([...args, '--json'], options);
  return { exitCode, stderr, json: JSON.parse(stdout) };
}
