import type { ReactNode } from 'react';
import { percent } from '../../../lab/report/wording.ts';
import { whole } from '../format.ts';
import { Empty, Panel } from '../parts/frame.tsx';
import { Tags } from '../parts/marks.tsx';
import { Stored, TextPanel } from '../parts/texts.tsx';
import type { TabProps } from './tab.ts';
import { TestFiles } from './test-files.tsx';

export function Problem({ report: { statement, limits, plans, tests } }: TabProps): ReactNode {
  const samples = tests.filter(({ kind }) => kind === 'sample');
  return (
    <div className="columns">
      <div className="stack">
        <Stored text={statement}>
          {(text) => (
            <TextPanel title="Statement" text={text}>
              <Tags tags={[`${whole(limits.timeMs)} ms`, `${whole(limits.memoryMb)} MB`]} />
            </TextPanel>
          )}
        </Stored>
        {samples.length > 0 && (
          <Panel title="Samples">
            {samples.map((sample) => (
              <TestFiles key={sample.id} test={sample} />
            ))}
          </Panel>
        )}
      </div>
      <div className="stack">
        {plans.length === 0 && <Empty title="No plan has been made" />}
        {plans.toReversed().map(({ plan, text: stored, tags, fineTags, confidence }) => (
          <Stored key={plan} text={stored}>
            {(text) => (
              <TextPanel title={plans.length > 1 ? `Plan ${plan}` : 'Plan'} text={text}>
                <Tags tags={[...tags, ...fineTags, ...(confidence ? [`confidence ${percent(confidence)}`] : [])]} />
              </TextPanel>
            )}
          </Stored>
        ))}
      </div>
    </div>
  );
}
