import { CheckIcon, MoonIcon, SunIcon } from '@radix-ui/react-icons';
import { Badge, IconButton, Theme } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { toggleAppearance, useAppearance } from './appearance.ts';
import { exported, useLiveUpdates } from './data.ts';
import { Evaluation } from './evaluations/evaluation.tsx';
import { Evaluations } from './evaluations/evaluations.tsx';
import { Learning } from './learning/learning.tsx';
import { pathOf } from './location.ts';
import { Empty, Tabs } from './parts/frame.tsx';
import { Run, type RunPlace } from './run/run.tsx';
import { Runs } from './runs/runs.tsx';
import { WeightDialog } from './why/weight-dialog.tsx';
import { WhyPage } from './why/why.tsx';

const views = [
  { name: 'Runs', href: '/runs' },
  { name: 'Why', href: '/why' },
  { name: 'Learning', href: '/learning' },
  { name: 'Evaluations', href: '/evaluations' },
];

function Navigation(): ReactNode {
  const [path] = useLocation();
  const isConnected = useLiveUpdates();
  const current = views.find(({ href }) => path.startsWith(href)) ?? views[0]!;
  return (
    <>
      <Tabs label="Views" tabs={views} current={current.href} />
      <Badge role="status" color={isConnected ? 'green' : 'red'} radius="full">
        {isConnected ? '● live' : 'disconnected'}
      </Badge>
    </>
  );
}

function Views(): ReactNode {
  return (
    <Switch>
      <Route<RunPlace> path="/runs/:run/:tab?/:item?">{(place) => <Run key={place.run} {...place} />}</Route>
      {exported && <Redirect to={pathOf('runs', exported.run)} replace />}
      <Route path={/^\/(runs\/?)?$/} component={Runs} />
      <Route path="/why/:run?">{({ run = 'last' }) => <WhyPage key={run} run={run} />}</Route>
      <Route path="/learning/:tab?">{({ tab }) => <Learning tab={tab} />}</Route>
      <Route path="/evaluations" component={Evaluations} />
      <Route path="/evaluations/:first/:second?">{(names) => <Evaluation {...names} />}</Route>
      <Empty title="There is no such view" />
    </Switch>
  );
}

export function App(): ReactNode {
  const isDark = useAppearance() === 'dark';
  return (
    <Theme accentColor="indigo" grayColor="slate" panelBackground="solid">
      <header className="top">
        <Link href="/" className="brand">
          <CheckIcon /> Solvita
        </Link>
        {exported ? <span className="quiet grow">An exported run</span> : <Navigation />}
        <IconButton variant="ghost" color="gray" aria-label="Dark" aria-pressed={isDark} onClick={toggleAppearance}>
          {isDark ? <SunIcon /> : <MoonIcon />}
        </IconButton>
      </header>
      <main>
        <Views />
      </main>
      <WeightDialog />
    </Theme>
  );
}
