import type * as z from 'zod';
import { batchEvents } from './schemas/batch.ts';
import { choiceEvents } from './schemas/choices.ts';
import { judgingEvents } from './schemas/judging.ts';
import { lessonEvents } from './schemas/lessons.ts';
import { outcomeEvents } from './schemas/outcomes.ts';
import { hackerEvents } from './schemas/hacker.ts';
import { oracleEvents } from './schemas/oracle.ts';
import { plannerEvents } from './schemas/planner.ts';
import { solverEvents } from './schemas/solver.ts';
import { runEvents } from './schemas/run.ts';
import { libraryEvents } from './schemas/library.ts';
import { refoldEvents } from './schemas/refolds.ts';
import { settingsEvents } from './schemas/settings.ts';
import { trainingEvents } from './schemas/training.ts';

/** The version of every event's shape. To change a shape, raise it and upgrade older data in `line.ts`. */
export const formatVersion = 1;

export const eventSchemas = {
  ...batchEvents,
  ...choiceEvents,
  ...judgingEvents,
  ...lessonEvents,
  ...libraryEvents,
  ...settingsEvents,
  ...refoldEvents,
  ...trainingEvents,
  ...outcomeEvents,
  ...runEvents,
  ...plannerEvents,
  ...solverEvents,
  ...oracleEvents,
  ...hackerEvents,
};

export type EventType = keyof typeof eventSchemas;
export type DataOf<Type extends EventType> = z.infer<(typeof eventSchemas)[Type]>;
export type Event<Types extends EventType = EventType> = { [Type in Types]: { type: Type; data: DataOf<Type> } }[Types];

/** An event on its way into the log. `id` is unique within the run, so that a repeat can be recognised. */
export type Entry<Types extends EventType = EventType> = Event<Types> & { run?: string; id?: string };

/** `seq` counts from 1 and is the line's number. */
export type Logged<Types extends EventType = EventType> = Entry<Types> & { seq: number; time: string };
