import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../counted.ts';
import type { Code } from '../../../events/schemas/programs.ts';
import { extensions } from '../../../problems/extensions.ts';
import type { ProgramEvidence } from '../../../projections/run/evidence.ts';
import { useQuery } from '../location.ts';
import { CodeView } from '../parts/code.tsx';
import { Choice, Empty, Notice, Panel, Split } from '../parts/frame.tsx';
import { Mark, Tags } from '../parts/marks.tsx';
import { Download, Pane, Stored } from '../parts/texts.tsx';
import type { TabProps } from './tab.ts';

const shownTests = 5;

function Source(props: { name: string; code: Code; previous?: ProgramEvidence; startsAsDiff?: boolean }): ReactNode {
  const { name, code, previous, startsAsDiff } = props;
  const { values, set } = useQuery();
  const form = values.form ?? (startsAsDiff ? 'diff' : 'whole');
  const aside = (
    <>
      {previous && (
        <Choice
          label="Form"
          options={{ diff: `Diff from ${previous.id}`, whole: 'Whole' }}
          value={form}
          onChange={(chosen) => set({ form: chosen })}
        />
      )}
      <Download text={code.text} name={`${name}.${extensions[code.language]}`} />
    </>
  );
  return (
    <Panel title={name} aside={aside}>
      <Stored text={code.text}>
        {(text) =>
          previous && form === 'diff' ? (
            <Stored text={previous.code.text}>
              {(earlier) => <CodeView text={text} language={extensions[code.language]} earlier={earlier} />}
            </Stored>
          ) : (
            <CodeView text={text} language={extensions[code.language]} />
          )
        }
      </Stored>
    </Panel>
  );
}

function Findings({ program, href }: { program: ProgramEvidence; href: TabProps['href'] }): ReactNode {
  const { repair, skills, status, reasons, compileError, grade } = program;
  const regressed = repair?.judged?.regressed ?? [];
  return (
    <>
      {repair && (
        <Panel title="Diagnosis" aside={<Tags tags={[repair.failureClass]} />}>
          <p className="notice">{repair.diagnosis}</p>
          {repair.test && <Link href={href('tests', repair.test)}>The test that {repair.parent} failed</Link>}
        </Panel>
      )}
      {status === 'refused' ? (
        <Notice color="red">
          The gate refused this patch. It fails {counted(regressed.length, 'test')} that {repair?.parent} passed
          {regressed.length > shownTests && ', among them'}:{' '}
          {regressed.slice(0, shownTests).map((test) => (
            <Link key={test} href={href('tests', test)}>
              <code>{test}</code>{' '}
            </Link>
          ))}
        </Notice>
      ) : (
        reasons.length > 0 && <Notice>{reasons.join('\n')}</Notice>
      )}
      {compileError && <Pane title="Compiler">{compileError}</Pane>}
      {(skills.length > 0 || grade) && (
        <div className="row quiet">
          {skills.length > 0 && 'Written with'} <Tags tags={skills} />
          {grade && `Hidden tests: ${grade.verdict}, ${grade.passed} of ${grade.total} passed`}
        </div>
      )}
    </>
  );
}

export function Programs({ report: { programs, jury, result }, item, href }: TabProps): ReactNode {
  const name = item ?? result.program?.id ?? programs.at(-1)?.id ?? jury[0]?.name;
  if (name === undefined) return <Empty title="No program has been written" />;
  const program = programs.find(({ id }) => id === name);
  const code = program?.code ?? jury.find((member) => member.name === name)?.code;
  const entries = [
    ...programs.map(({ id, status, origin, file, repair, score }) => ({
      href: href('programs', id),
      name: id === result.program?.id ? `${id} ★` : id,
      mark: <Mark word={status} />,
      detail: `${repair ? `${origin} of ${repair.parent}` : (file ?? origin)} · ${score.passed} of ${score.total} tests`,
    })),
    ...jury.map((member) => ({
      href: href('programs', member.name),
      name: member.name,
      mark: <Mark word="oracle" />,
      detail: 'the tests rest on it',
    })),
  ];
  const previous = programs.find(({ id }) => id === program?.previous);
  return (
    <Split label="Programs" entries={entries} current={href('programs', name)}>
      {program && <Findings program={program} href={href} />}
      {code ? (
        <Source name={name} code={code} previous={previous} startsAsDiff={program?.repair !== undefined} />
      ) : (
        <Empty title="The run has no such program" />
      )}
    </Split>
  );
}
