import { createContext, Script } from 'node:vm';
import { PGlite } from '@electric-sql/pglite';
import { UsageError } from '../../errors.ts';

type Reply = ReturnType<PGlite['execProtocolRawSync']>;

const script = new Script('run()');
const longestTimeoutMs = 2 ** 32 - 1;

/** PGlite works on this thread, where no timer fires meanwhile. So `statement_timeout` does nothing, but V8 can stop it. */
export class TimedPostgres extends PGlite {
  /** Once this is set, its files are as after a kill, and its memory is of no more use. */
  timeout?: UsageError;
  private limit?: { seconds: number; deadline: number };
  private readonly context = createContext();

  async within<Result>(seconds: number, work: () => Promise<Result>): Promise<Result> {
    this.limit = { seconds, deadline: performance.now() + 1000 * seconds };
    try {
      return await work();
    } finally {
      this.limit = undefined;
    }
  }

  /** After a timeout, in place of `close`: ends the runtime with its files and timers, and runs no more of Postgres. */
  abandon(): void {
    try {
      this.Module._emscripten_force_exit(0);
    } catch (error) {
      // Emscripten exits by throwing.
      if ((error as Error).name !== 'ExitStatus') throw error;
    }
  }

  override execProtocolRawSync(message: Uint8Array): Reply {
    if (this.timeout) throw this.timeout;
    if (!this.limit) return super.execProtocolRawSync(message);
    const { seconds, deadline } = this.limit;
    const left = Math.min(longestTimeoutMs, Math.ceil(deadline - performance.now()));
    this.context.run = (): Reply => super.execProtocolRawSync(message);
    try {
      if (left > 0) return script.runInContext(this.context, { timeout: left }) as Reply;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    }
    this.timeout = new UsageError(
      `The query was stopped after ${seconds} s. Look for a join without a condition, or raise --seconds.`,
    );
    throw this.timeout;
  }
}
