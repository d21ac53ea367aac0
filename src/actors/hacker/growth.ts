/** One input's length, and the time that the program took on it. */
export interface Timing {
  length: number;
  cpuMs: number;
}

/** Short times are coarse, and a cost that is still small hides under the reading of the input. */
const benefitOfDoubt = (workMs: number): number => (workMs < 50 ? 0.3 : 0.1);

/** Decides which scouts are worth making larger. */
export class Growth {
  /** What the program takes on any input, as for starting Python or clearing its tables. */
  private idleMs = Infinity;
  private longest = 0;
  /** It stays above the slowest scout that has led nowhere. */
  private suspiciousMs = 5;

  constructor(private readonly limitMs: number) {}

  note({ length, cpuMs }: Timing): void {
    this.idleMs = Math.min(this.idleMs, cpuMs);
    this.longest = Math.max(this.longest, length);
  }

  isSuspicious(scout: Timing): boolean {
    return this.workOf(scout) >= this.suspiciousMs;
  }

  /** For a scout whose time did not grow fast: the next must be clearly slower. */
  clear(scout: Timing): void {
    this.suspiciousMs = Math.max(this.suspiciousMs, 1.25 * this.workOf(scout));
  }

  /** Whether the time, growing as it did between these two, could come near the limit at the full size. */
  mayTimeOut(smaller: Timing, larger: Timing): boolean {
    const exponent = Math.log(this.workOf(larger) / this.workOf(smaller)) / Math.log(larger.length / smaller.length);
    const scale = Math.max(3, this.longest / larger.length);
    return (
      this.workOf(larger) * scale ** (Math.max(1, exponent) + benefitOfDoubt(this.workOf(smaller))) > this.limitMs / 2
    );
  }

  private workOf({ cpuMs }: Timing): number {
    return Math.max(1, cpuMs - this.idleMs);
  }
}
