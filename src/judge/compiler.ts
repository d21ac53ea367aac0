import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pLimit, { type LimitFunction } from 'p-limit';
import { Fault } from '../errors.ts';
import type { Limits, Source } from '../problems/problem.ts';
import { excerptOfBytes } from './bytes.ts';
import type { Cache } from './cache.ts';
import { mebibyte } from './job.ts';
import { addFeedbackFolder } from './jury-files.ts';
import type { Pool } from './pool.ts';
import { type Build, type Compilation, layoutOf, type Program } from './program.ts';
import { filesOf, flagsOf, mainFiles, type NativeLanguage, recipeOf } from './recipe.ts';
import { findCompiler, findPython, systemLibraries, type Tool } from './toolchain.ts';
import { pathOf, type Workspace } from './workspace.ts';

const logBytes = 8000;
const fileMb = 256;
const standardHeader = 'bits/stdc++.h';

/** A header costs about as much to precompile as this many plain compilations lose without it. */
const plainCompilations = 2;

const hostTrouble =
  /^(?:[\w/+.-]+|\{standard input\}): .*(?:No space left on device|Disk quota exceeded|Killed signal terminated|cannot execute|cannot find -l|cannot find \w+\.[ao])|^main\.\w+:\d+:\d+: fatal error: .*No space left on device$/m;

const overLimit = /limit exceeded signal terminated|^(virtual memory exhausted|cc1\w*: out of memory)/m;

class Rejected extends Error {}
class OverLimit extends Rejected {}

function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

export class Compiler {
  private found?: Tool;
  private python?: Promise<Tool>;
  /** No compilation is queued behind another, so that each finds the headers that were finished while it waited. */
  private readonly inTurn: LimitFunction;

  constructor(
    private readonly cache: Cache,
    private readonly pool: Pool,
    private readonly options: { limits: Limits; testlibPath?: string },
  ) {
    this.inTurn = pLimit(pool.cores);
  }

  async compile(source: Source, build: Build): Promise<Compilation> {
    try {
      const { language } = source;
      const built = await (language === 'python3'
        ? this.checkScript(source, build)
        : this.link(source, language, build));
      return { ok: true, program: { source, build, ...built } };
    } catch (error) {
      if (error instanceof Rejected) return { ok: false, log: error.message, isOverLimit: error instanceof OverLimit };
      throw error;
    }
  }

  /** One after the other, so that real work finds a free core. */
  async warm(): Promise<void> {
    await this.precompile(flagsOf('cpp17', 'contest'));
    await this.precompile(flagsOf('cpp17', 'sanitized'));
  }

  private get compiler(): Tool {
    return (this.found ??= findCompiler());
  }

  private async checkScript(source: Source, build: Build): Promise<Omit<Program, 'source' | 'build'>> {
    const python = await (this.python ??= findPython());
    const files = filesOf(source);
    const folder = this.cache.entry(python.identity, files, build);
    const main = mainFiles.python3;
    const check = `import sys; sys.tracebacklimit = 0; compile(open('${main}', 'rb').read(), '${main}', 'exec')`;
    await this.cache.ensure(folder, async (draft) => {
      writeFiles(draft, files);
      await this.invoke(python, ['-ISc', check], draft);
      if (build === 'jury') addFeedbackFolder(draft);
    });
    const command = [python.path, '-Bs', '-Xutf8', main];
    return { folder, command, readable: [folder, ...python.readable], staticBytes: 0 };
  }

  private async link(
    source: Source,
    language: NativeLanguage,
    build: Build,
  ): Promise<Omit<Program, 'source' | 'build'>> {
    const { compiler } = this;
    const recipe = recipeOf(source, language, build, this.options.testlibPath);
    const folder = this.cache.entry(compiler.identity, recipe, build);
    await this.cache.ensure(folder, async (draft) => {
      writeFiles(draft, recipe.files);
      const header = recipe.usesStandardHeader ? this.headerEntry(recipe.flags) : undefined;
      if (header && this.isWorthBuilding(header)) await this.precompile(recipe.flags);
      const flags = [...recipe.flags, ...recipe.inputs, '-pipe', '-fmax-errors=10', '-o', 'program'];
      const attempt = (linkFlags: string[]): Promise<void> =>
        this.invoke(compiler, [...flags, ...linkFlags], draft, header);
      // Gigabytes of global arrays push the static libraries out of reach. Such a program is over its memory limit.
      await attempt(recipe.linkFlags).catch((error: unknown) => {
        if (!(error instanceof Rejected && /relocation (overflow|truncated)/.test(error.message))) throw error;
        return attempt(process.arch === 'x64' ? ['-mcmodel=medium'] : []);
      });
      chmodSync(join(draft, 'program'), 0o755);
      if (build === 'jury') addFeedbackFolder(draft);
    });
    const path = join(folder, 'program');
    const { staticBytes, isDynamic } = layoutOf(path);
    return { folder, command: [path], readable: isDynamic ? [path, ...systemLibraries] : [path], staticBytes };
  }

  private headerEntry(flags: string[]): string {
    return this.cache.entry(this.compiler.identity, standardHeader, flags);
  }

  /** Counts the compilations that go without the header. */
  private isWorthBuilding(header: string): boolean {
    if (this.cache.has(header)) return false;
    for (let count = 0; count < plainCompilations; count++)
      if (this.cache.mark(this.cache.entry(header, count))) return false;
    return true;
  }

  private async precompile(flags: string[]): Promise<void> {
    try {
      await this.cache.ensureUnlessUnderWay(this.headerEntry(flags), async (draft) => {
        // g++ falls back on the plain file when it cannot use the precompiled one, as after a #pragma.
        writeFiles(draft, {
          [standardHeader]: `#include_next <${standardHeader}>\n`,
          'all.h': `#include <${standardHeader}>\n`,
        });
        const args = [...flags, '-x', 'c++-header', 'all.h', '-o', `${standardHeader}.gch`];
        await this.invoke(this.compiler, args, draft);
      });
    } catch (error) {
      throw error instanceof Rejected ? new Fault(`g++ cannot compile ${standardHeader}:\n${error.message}`) : error;
    }
  }

  private invoke(tool: Tool, args: string[], folder: string, header?: string): Promise<void> {
    const { timeMs, memoryMb } = this.options.limits;
    const memoryBytes = memoryMb * mebibyte;
    const work = async (workspace: Workspace): Promise<void> => {
      const readable = header && this.cache.has(header) ? [header] : [];
      const [outcome] = await workspace.launch({
        command: [tool.path, ...readable.map((path) => `-I${path}`), ...args],
        env: [`PATH=${dirname(tool.path)}:/usr/bin:/bin`, 'TMPDIR=.', 'PWD=/proc/self/cwd', 'LC_ALL=C'],
        folder,
        files: [{ read: '/dev/null' }, { write: pathOf('stdout') }, { write: pathOf('stderr') }],
        readable: [...tool.readable, ...readable],
        writable: [folder],
        maySpawn: true,
        limits: {
          cpuMs: timeMs,
          sleepMs: timeMs,
          residentBytes: memoryBytes,
          addressBytes: memoryBytes,
          // g++ would raise its stack to this by itself.
          stackBytes: 64 * mebibyte,
          fileBytes: fileMb * mebibyte,
        },
      });
      if (outcome.exitCode === 0) return;
      const log = excerptOfBytes(workspace.bytes('stderr'), logBytes).replaceAll(/(\.\/)?cc\w{6}\.o\b/g, 'main.o');
      const clean = [folder, ...readable].reduce((text, path) => text.replaceAll(`${path}/`, ''), log).trim();
      if (hostTrouble.test(clean)) throw new Fault(`The compiler failed:\n${clean}`);
      if (outcome.stopped === 'stderr') throw new OverLimit(clean);
      const isOverLimit = outcome.stopped !== undefined || clean === '' || overLimit.test(clean);
      if (!isOverLimit) throw new Rejected(clean);
      throw new OverLimit(
        `Compiling takes more than ${timeMs / 1000} s, ${memoryMb} MB of memory or ${fileMb} MB of disk.`,
      );
    };
    return this.inTurn(() => this.pool.use(work));
  }
}
