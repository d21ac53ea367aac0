import type { ReactNode } from 'react';
import type { Author } from '../../../events/schemas/programs.ts';
import type { TestEvidence } from '../../../projections/run/evidence.ts';
import { Pane, StoredPane } from '../parts/texts.tsx';

const authors: Record<Author, string> = {
  given: 'as given',
  reference: 'by the reference',
  arbiter: 'by the second brute force',
  solution: 'by the verified program',
};

/** A test's input and its answer, beside any further outputs. */
export function TestFiles({ test, children }: { test: TestEvidence; children?: ReactNode }): ReactNode {
  const { id, input, answer } = test;
  return (
    <div className="panes">
      <StoredPane title="Input" text={input} name={`${id}.in`} />
      {answer ? (
        <StoredPane title={`Expected, ${authors[answer.by]}`} text={answer.text} name={`${id}.ans`} />
      ) : (
        <Pane title="Expected">
          <span className="quiet">Unknown. It tests time, memory and crashes.</span>
        </Pane>
      )}
      {children}
    </div>
  );
}
