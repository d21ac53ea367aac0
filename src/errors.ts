/** Bad arguments or a bad file: the user can fix it. Exit code 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A fault outside the problem: model, compiler, sandbox, NATS or disk. Never a verdict or a reward. Exit code 3. */
export class Fault extends Error {
  override name = 'Fault';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
