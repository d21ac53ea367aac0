import type { ReactNode } from 'react';
import { counted } from '../../../counted.ts';
import { costText, duration } from '../../../lab/report/wording.ts';
import type { CallRecord } from '../../../lab/run-report.ts';
import type { Message } from '../../../model/model.ts';
import { whole } from '../format.ts';
import { Empty, Notice, Split } from '../parts/frame.tsx';
import { Mark, Tags } from '../parts/marks.tsx';
import { Stored, TextPanel } from '../parts/texts.tsx';
import type { TabProps } from './tab.ts';

function usageOf({ usage, promptCharacters, replyCharacters }: CallRecord): string {
  return usage
    ? `${whole(usage.prompt)} in, ${whole(usage.completion)} out`
    : counted(promptCharacters + replyCharacters, 'character');
}

function Call({ call }: { call: CallRecord }): ReactNode {
  const { model, ms, cost, usage, prompt, reply, reasoning, truncated, rejection } = call;
  const sized = (name: string, tokens: number | undefined): string =>
    tokens === undefined ? name : `${name} · ${counted(tokens, 'token')}`;
  const facts = [
    `model: ${model}`,
    duration(ms / 1000),
    cost && `cost ${costText(cost)}`,
    !usage && 'no tokens reported',
  ];
  return (
    <>
      <Tags tags={facts.filter((fact) => typeof fact === 'string')} />
      {truncated && <Notice>The reply was cut off at the limit on tokens.</Notice>}
      {rejection && <Notice color="red">The reply was refused: {rejection}</Notice>}
      <div className="columns">
        <div className="stack">
          <Stored text={prompt}>
            {(json) =>
              (JSON.parse(json) as Message[]).map(({ role, content }, at) => (
                <TextPanel
                  key={at}
                  title={at === 0 ? sized('Prompt', usage?.prompt) : `Then, as the ${role}`}
                  text={content}
                  isSource
                />
              ))
            }
          </Stored>
        </div>
        <div className="stack">
          <Stored text={reply}>{(text) => <TextPanel title={sized('Reply', usage?.completion)} text={text} />}</Stored>
          {reasoning && (
            <Stored text={reasoning}>{(text) => <TextPanel title="Reasoning" text={text} isSource />}</Stored>
          )}
        </div>
      </div>
    </>
  );
}

export function Calls({ report: { calls }, item, href }: TabProps): ReactNode {
  if (!calls[0]) return <Empty title="The model has not been asked" />;
  const current = item ?? String(calls[0].seq);
  const call = calls.find(({ seq }) => String(seq) === current);
  const entries = calls.map((made) => ({
    href: href('calls', String(made.seq)),
    name: made.name,
    mark: <Mark word={made.rejection === undefined ? made.role : 'refused'} />,
    detail: `${usageOf(made)} · ${duration(made.ms / 1000)}`,
  }));
  return (
    <Split label="Calls" entries={entries} current={href('calls', current)}>
      {call ? <Call call={call} /> : <Empty title="The run has no such call" />}
    </Split>
  );
}
