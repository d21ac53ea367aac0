import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Role } from '../../../events/schemas/common.ts';
import type { Explanation } from '../../../lab/why.ts';
import type { HackEffect, ItemMove } from '../../../lab/why/hacks.ts';
import type { HackEvidence } from '../../../projections/run/evidence.ts';
import { addresses } from '../../addresses.ts';
import { useAnswer } from '../data.ts';
import { capitalised, decimal, signed } from '../format.ts';
import { Empty, Loaded, Panel } from '../parts/frame.tsx';
import { Mark, roleColours, roles, Tags } from '../parts/marks.tsx';
import { Pane } from '../parts/texts.tsx';
import { WeightLink } from '../why/weight-dialog.tsx';
import type { TabProps } from './tab.ts';
import { TestFiles } from './test-files.tsx';

const shownLinks = 4;

function moves(role: Role, summary: string, items: ItemMove[]): ReactNode {
  return (
    items.length > 0 && (
      <>
        <p>{summary}</p>
        {items.map(({ id, before, after, reward }) => (
          <div key={id} className="move" title={`reward ${signed(reward)}`}>
            <WeightLink weight={{ of: 'item', role, item: id }}>{id}</WeightLink>
            <span>
              <span className="quiet">{signed(before)} →</span>{' '}
              <span className={after < before ? 'loss' : 'gain'}>{signed(after)}</span>
            </span>
          </div>
        ))}
      </>
    )
  );
}

function Effect({ planner, solver, oracle, hacker }: HackEffect): ReactNode {
  const lessons: Record<Role, ReactNode> = {
    planner: moves('planner', "The plan's advice is penalised.", planner),
    solver: solver && (
      <>
        <p>
          A contrast node{solver.divergence === null ? ', still without its right half.' : `: ${solver.divergence}`}
        </p>
        {solver.links.slice(0, shownLinks).map(({ skill, weight }) => (
          <div key={skill} className="move">
            {skill} <span>{decimal(weight)}</span>
          </div>
        ))}
      </>
    ),
    oracle: oracle && (
      <p className="notice">
        {oracle.isNew ? 'A new hint for generators' : 'A known hint, confirmed'}: {oracle.hint}
      </p>
    ),
    hacker: moves('hacker', "The round's routes and advice earn their reward.", hacker),
  };
  return (
    <div className="effects">
      {roles.map((role) => (
        <section key={role} aria-label={role} data-accent-color={roleColours[role]}>
          <h3>{capitalised(role)}</h3>
          {lessons[role] || <p className="quiet">Nothing moved.</p>}
        </section>
      ))}
    </div>
  );
}

function Hack({ hack, report, href }: TabProps & { hack: HackEvidence }): ReactNode {
  const { test, program, verdict, route, attack, cause, retracted } = hack;
  const outcome = report.programs.find(({ id }) => id === program)?.outcomes[test.id];
  const title = (
    <>
      <Link href={href('programs', program)}>{program}</Link> is broken <Mark word={verdict} />{' '}
      {retracted && <Mark word="retracted" />}
    </>
  );
  return (
    <Panel title={title} aside={<Tags tags={[attack, `${route} route`, hack.round]} />}>
      <p className="notice">{cause}</p>
      <TestFiles test={test}>
        <Pane title={`Output of ${program}`}>
          <span className="loss">{outcome?.output}</span>
        </Pane>
      </TestFiles>
      <p className="quiet">{outcome?.message}</p>
      <h2>What the four networks learned{retracted && ', until it was retracted'}</h2>
      <Loaded from={useAnswer<Explanation>(addresses.why(report.run))}>
        {({ hacks }) => {
          const effect = hacks.find((taught) => taught.test === test.id);
          return effect ? (
            <Effect {...effect} />
          ) : (
            <p className="quiet">Nothing: this run has logged no lesson from it.</p>
          );
        }}
      </Loaded>
    </Panel>
  );
}

export function Hacks(props: TabProps): ReactNode {
  const { hacks } = props.report;
  if (hacks.length === 0) return <Empty title="The Hacker has broken no program" />;
  return hacks.map((hack) => <Hack key={hack.round} hack={hack} {...props} />);
}
