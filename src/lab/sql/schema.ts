// docs/sql.md describes every column. An index that was made with another schema is rebuilt.

const tables = `
create table events (
  seq integer not null, type text not null, run text, id text, time timestamptz not null,
  data jsonb compression lz4 not null
);

create schema internal;
create table internal.rewards (
  seq integer, run text, role text, outcome text, choices jsonb, reward float8, final boolean
);
create table internal.progress (state bytea not null);`;

/** Made after the first events are in, which is quicker than keeping them up row by row. */
export const indexes = `
create unique index if not exists events_by_seq on events (seq);
create index if not exists events_by_type on events (type);
create index if not exists events_by_run on events (run);
create index if not exists open_rewards on internal.rewards (run) where not final;`;

const runs = `
create view runs as
with totals as (
  select run,
    count(*) filter (where type = 'ModelReplied') as calls,
    sum((data -> 'usage' ->> 'prompt')::integer) as prompt_tokens,
    sum((data -> 'usage' ->> 'completion')::integer) as completion_tokens,
    case when bool_and(data ->> 'cost' is not null) filter (where type = 'ModelReplied')
      then sum((data ->> 'cost')::float8) end as cost,
    count(*) filter (where type = 'RepairProposed') as repairs
  from events where type in ('ModelReplied', 'RepairProposed') group by run
), broken as (
  select run, count(*) as hacks from hacks where not retracted group by run
), endings as (
  select distinct on (run) run, type, time, data ->> 'status' as status
  from events where type in ('RunFinished', 'RunStopped', 'RunResumed', 'RunSimulated') order by run, seq desc
)
select s.seq, run, s.data ->> 'problemId' as problem_id, s.data ->> 'goal' as goal,
  case e.type when 'RunFinished' then e.status when 'RunStopped' then 'stopped' when 'RunSimulated' then 'simulated'
    else 'unfinished' end as status,
  s.data ->> 'learning' as learning, s.data ->> 'networks' as networks, s.data ->> 'batch' as batch,
  s.time as started_at, case when e.type in ('RunFinished', 'RunSimulated') then e.time end as finished_at,
  coalesce(calls, 0) as calls, prompt_tokens, completion_tokens, cost,
  coalesce(repairs, 0) as repairs, coalesce(hacks, 0) as hacks
from events s left join totals using (run) left join broken using (run) left join endings e using (run)
where s.type in ('RunStarted', 'RunSimulated');`;

const calls = `
create view calls as
select seq, run, id, time, role, purpose, model,
  (usage ->> 'prompt')::integer as prompt_tokens, (usage ->> 'completion')::integer as completion_tokens,
  "promptCharacters" as prompt_characters, "replyCharacters" as reply_characters, cost, ms, truncated, prompt, reply
from events, jsonb_to_record(data) as (
  role text, purpose text, model text, usage jsonb, "promptCharacters" integer, "replyCharacters" integer,
  cost float8, ms integer, truncated boolean, prompt text, reply text
)
where type = 'ModelReplied';`;

const verdicts = `
create view verdicts as
select seq, run, data ->> 'program' as program, coalesce(test, place::text) as test, verdict,
  "cpuMs" as cpu_ms, "memoryKb" as memory_kb, message
from events, rows from (
  jsonb_to_recordset(coalesce(data -> 'outcomes', data -> 'tests'))
    as (test text, verdict text, "cpuMs" float8, "memoryKb" float8, message text)
) with ordinality as outcome (test, verdict, "cpuMs", "memoryKb", message, place)
where type in ('ProgramTested', 'ProgramJudged');`;

const hacks = `
create view hacks as
with found as (
  select seq, run, data ->> 'program' as program, data -> 'test' ->> 'id' as test, data ->> 'verdict' as verdict,
    data ->> 'route' as route, data ->> 'attack' as attack, data ->> 'cause' as cause,
    data -> 'test' ->> 'input' as input, data -> 'test' -> 'answer' ->> 'text' as expected
  from events where type = 'HackConfirmed'
  union all
  select seq, run, null, test, verdict, route, null, null, null, null
  from events, jsonb_to_recordset(data -> 'routes') as facts (route text, breaks jsonb),
    jsonb_to_recordset(breaks) as break (test text, verdict text)
  where type = 'RouteRewarded' and run in (select run from events where type = 'RunSimulated')
)
select *, (run, test) in (select run, data ->> 'test' from events where type = 'TestRetracted') as retracted
from found;`;

const rewards = `
create view rewards as
select seq, run, role, outcome, array(select jsonb_array_elements_text(choices)) as choices, reward, final
from internal.rewards;`;

const choices = `
create view choices as
with earned as (
  select run, choice, sum(reward) as reward
  from internal.rewards, jsonb_array_elements_text(choices) as choice group by run, choice
), picks as (
  select distinct on (run, choice) run,
    coalesce(data ->> 'routing', 'draft-' || (data ->> 'plan') || '/skills') as choice,
    coalesce(data -> 'picked', data -> 'skills') as picked
  from events where type in ('DraftsCompared', 'ProgramDrafted')
)
select seq, e.run, e.id as choice, coalesce(c.role, 'solver') as role, coalesce(c.kind, 'skill') as kind,
  draw::integer, item, probability, picks.picked ? item as picked, earned.reward, c.networks, c.position
from events e
  left join earned on (earned.run, earned.choice) = (e.run, e.id)
  left join picks on (picks.run, picks.choice) = (e.run, e.id),
  jsonb_to_record(data) as c (role text, kind text, networks text, position integer, draws jsonb),
  rows from (jsonb_to_recordset(c.draws) as (id text, probability float8))
    with ordinality as drawn (item, probability, draw)
where type in ('ItemsChosen', 'SkillsRouted');`;

export const viewNames = ['runs', 'calls', 'verdicts', 'hacks', 'choices', 'rewards'];

// The session belongs to a superuser, so `set_config` could give its rights back. The others write without a table.
const rights = `
create role reader;
grant select on events, ${viewNames.join(', ')} to reader;
revoke temporary on database postgres from public;
do $$ declare name text; begin
  for name in select oid::regprocedure from pg_proc
    where proname in ('set_config', 'pg_logical_emit_message', 'pg_notify', 'lowrite') or proname like 'lo\\_%'
  loop execute 'revoke execute on function ' || name || ' from public'; end loop;
end $$;`;

export const schema = [tables, calls, verdicts, hacks, runs, rewards, choices, rights].join('\n');
