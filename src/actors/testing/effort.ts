/** What a run costs besides the program's own time: starting it, and making and moving its input. */
const msPerRun = 1;
const charactersPerMs = 20_000;
/** The share of its time that a job must have spent at work, and how far a busy machine may stretch that time. */
const leastShare = 0.4;
const mostStretch = 30;

/**
 * The work that a job has had from the judge. When many runs share the cores, a job mostly waits, and by the clock
 * alone it would end with a short suite or a weak attack.
 */
export class Effort {
  private ms = 0;

  constructor(private readonly now = (): number => performance.now()) {}

  add(input: string, cpuMs: number): void {
    this.ms += msPerRun + input.length / charactersPerMs + cpuMs;
  }

  /** Tells whether `ms` from now have passed, and have been had. */
  allowance(ms: number): () => boolean {
    const [began, before] = [this.now(), this.ms];
    return () => {
      const passed = this.now() - began;
      return passed > ms && (this.ms - before > leastShare * ms || passed > mostStretch * ms);
    };
  }
}
