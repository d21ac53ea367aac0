import type { Logger } from 'pino';

let logger: Logger | undefined;

/** pino is loaded only on request, since it would add a third to the start-up time. */
export async function enableDiagnostics(): Promise<void> {
  const { default: pino } = await import('pino');
  logger = pino({ level: 'debug', base: undefined }, pino.destination({ fd: 2, sync: true }));
}

/** A line for `--verbose`. Never pass a key. */
export function debug(message: string, details: object = {}): void {
  logger?.debug(details, message);
}
