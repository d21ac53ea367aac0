import type { Answer, TestBed } from './test-bed.ts';

const timeoutsToGiveUp = 2;

/** Asks the reference, and stops asking about a kind of input on which it keeps running out of time. */
export class Answerer {
  private readonly timeoutsInARow = new Map<string, number>();

  constructor(private readonly bed: TestBed) {}

  async answer(input: string, kind: string, patience = 1): Promise<Answer> {
    if ((this.timeoutsInARow.get(kind) ?? 0) >= timeoutsToGiveUp) return { trouble: 'slow', detail: 'TLE' };
    const answer = await this.bed.answer(input, patience);
    if (answer.text !== undefined) this.timeoutsInARow.delete(kind);
    else if (answer.trouble === 'slow') this.timeoutsInARow.set(kind, (this.timeoutsInARow.get(kind) ?? 0) + 1);
    return answer;
  }
}
