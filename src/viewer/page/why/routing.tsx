import { Button, TextField } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { percent } from '../../../lab/report/wording.ts';
import type { Explanation } from '../../../lab/why.ts';
import type { Path, RoutingStory, SkillStory } from '../../../lab/why/routing.ts';
import { addresses } from '../../addresses.ts';
import { exported, useAnswer } from '../data.ts';
import { decimal } from '../format.ts';
import { queryOf, useQuery } from '../location.ts';
import { DataTable, numeric } from '../parts/data-table.tsx';
import { Loaded, Panel } from '../parts/frame.tsx';
import { Mark, RunLink, Tags } from '../parts/marks.tsx';
import { Movers } from './movers.tsx';
import { kindNames, PathsDiagram } from './paths-diagram.tsx';
import { WeightLink } from './weight-dialog.tsx';

const Stage = ({ stage }: SkillStory): ReactNode => <Mark word={stage.replaceAll('-', ' ')} />;

function OneSkill({ skill, routing: { networks, cutOff } }: { skill: SkillStory; routing: RoutingStory }): ReactNode {
  const edge = ({ q, m, kind }: Path, figure: number, to?: string): ReactNode => (
    <WeightLink weight={{ of: 'edge', q, m, kind, skill: to }} networks={networks}>
      {decimal(figure)}
    </WeightLink>
  );
  const aside = (
    <>
      <span className="quiet">
        score {decimal(skill.score)}; the last in the pool had {decimal(cutOff)}
      </span>
      <Stage {...skill} />
      <Link href={useQuery().hrefWith({ skill: null })}>Back to the slate</Link>
    </>
  );
  return (
    <Panel title={`Paths to ${skill.id}`} aside={aside}>
      <PathsDiagram skills={[skill]} networks={networks} />
      <DataTable
        label="Paths"
        rows={skill.paths}
        pageSize={8}
        columns={[
          { title: 'From', cell: ({ name }) => name },
          { title: 'Through', cell: ({ kind }) => kindNames[kind] },
          numeric('Similarity', 'similarity', decimal),
          { title: '× Q → M', isNumeric: true, cell: (path) => edge(path, path.nodeWeight) },
          { title: '× M → S', isNumeric: true, cell: (path) => edge(path, path.linkWeight, skill.id) },
          { title: '× Standing', isNumeric: true, cell: () => decimal(skill.standing) },
          numeric('= Contribution', 'contribution', decimal),
        ]}
      />
      <h2>The runs that had moved its score most</h2>
      <Movers movers={skill.movers} />
    </Panel>
  );
}

function OutsidePool({ run, id, choice }: { run: string; id: string; choice: string }): ReactNode {
  return (
    <Loaded from={useAnswer<Explanation>(addresses.why(run) + queryOf({ skill: id }))}>
      {({ routings }) => {
        const routing = routings.find((other) => other.choice === choice);
        const skill = routing?.skills.find((other) => other.id === id);
        return routing && skill && <OneSkill skill={skill} routing={routing} />;
      }}
    </Loaded>
  );
}

function Pool({ skills, networks, temperature }: RoutingStory): ReactNode {
  const [, navigate] = useLocation();
  const { hrefWith } = useQuery();
  const whyNot = (
    <form className="row" action={(form) => navigate(hrefWith({ skill: (form.get('skill') as string).trim() }))}>
      <TextField.Root name="skill" size="1" aria-label="Another skill" placeholder="another skill's id" />
      <Button size="1" variant="soft">
        Why not?
      </Button>
    </form>
  );
  return (
    <Panel title={`The pool, drawn from at a temperature of ${decimal(temperature)}`} aside={!exported && whyNot}>
      <DataTable
        label="Pool"
        rows={skills}
        columns={[
          {
            title: 'Skill',
            cell: ({ id }) => <Link href={hrefWith({ skill: id })}>{id}</Link>,
          },
          { title: 'Fate', cell: (skill) => <Stage {...skill} /> },
          numeric('Score', 'score', decimal),
          numeric('To come first', 'probability', percent),
          { title: 'At its draw', isNumeric: true, cell: ({ drawProbability }) => percent(drawProbability) },
          {
            title: 'Standing',
            isNumeric: true,
            key: ({ standing }) => standing,
            cell: ({ id, standing }) => (
              <WeightLink weight={{ of: 'standing', skill: id }} networks={networks}>
                {decimal(standing)}
              </WeightLink>
            ),
          },
          { title: 'Strongest path', cell: ({ paths }) => paths[0]?.name },
          { title: 'Moved most by', cell: ({ movers: [mover] }) => mover && <RunLink run={mover.run} view="why" /> },
        ]}
      />
    </Panel>
  );
}

export function Routing({ run, routing }: { run: string; routing: RoutingStory }): ReactNode {
  const { skill: id } = useQuery().values;
  const { skills, networks, position, tags, choice } = routing;
  const skill = skills.find((member) => member.id === id);
  return (
    <>
      {skill && <OneSkill skill={skill} routing={routing} />}
      {id && !skill && <OutsidePool run={run} id={id} choice={choice} />}
      {!id && (
        <Panel title="The strongest paths to the skills that were drawn" aside={<Tags tags={tags} />}>
          <PathsDiagram skills={skills.filter(({ draw }) => draw !== null)} networks={networks} />
          <p className="quiet">
            The weights are {networks === null ? "the home's" : `those of "${networks}"`} after event {position}. A band
            is as wide as what it adds to the score. Click one for its history.
          </p>
        </Panel>
      )}
      <Pool {...routing} />
    </>
  );
}
