import { UsageError } from '../errors.ts';
import { notice } from './output.ts';

/** Names and counts the bad records of a set. Pass `add` as `onBad`, and call `check` when the set has ended. */
export class BadRecords {
  count = 0;
  private first?: UsageError;
  private readonly skip: boolean;

  constructor(skip = false) {
    this.skip = skip;
  }

  readonly add = (error: UsageError): void => {
    this.first ??= error;
    // The first is held back, since it may turn out to be the whole error.
    if (++this.count === 2) notice(`bad record: ${this.first.message}`);
    if (this.count >= 2 && this.count <= 100) notice(`bad record: ${error.message}`);
  };

  check(good: number): void {
    if (!this.first) return;
    if (this.count === 1 && good === 0) throw this.first;
    if (this.skip && good > 0) return this.count === 1 ? notice(`bad record: ${this.first.message}`) : undefined;
    const advice = good > 0 ? '; --skip-bad goes on without them' : '';
    throw new UsageError(`${this.first.message}\nBad records: ${this.count} of ${this.count + good}${advice}.`);
  }
}
