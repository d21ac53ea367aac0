import type { CommonOptions } from './command.ts';
import { notice, printable } from './output.ts';

export interface Display {
  /** Whether there is a panel. Away from a terminal there are only lines. */
  isLive: boolean;
  print: (line: string) => void;
  close: () => void;
}

/** Lines on stderr, and on a terminal a panel under them that is drawn again every `frameMs`. */
export async function openDisplay({ verbose }: CommonOptions, frameMs: number, panel: () => string): Promise<Display> {
  if (!process.stderr.isTTY || verbose || process.env.TERM === 'dumb')
    return { isLive: false, print: notice, close: () => {} };
  const { createLogUpdate } = await import('log-update');
  // Hiding the cursor would install a signal handler that ends the process before the stop is logged.
  const live = createLogUpdate(process.stderr, { showCursor: true });
  const timer = setInterval(() => live(printable(panel())), frameMs).unref();
  return {
    isLive: true,
    print: (line) => live.persist(printable(line)),
    close() {
      clearInterval(timer);
      live.clear();
    },
  };
}
