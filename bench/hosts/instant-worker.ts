import { NatsBus } from '../../src/actors/bus/nats/nats-bus.ts';
import { hostActors, openJudge } from '../../src/actors/host.ts';
import { Role } from '../../src/events/schemas/common.ts';
import { remembering } from '../../test/support/remembering.ts';
import { scriptedModel } from '../../test/support/script.ts';
import { smallSolve } from '../../test/support/small-problem.ts';

// Stands in for any number of hosts: after the first run, it answers every task from memory.
const bus = remembering(await NatsBus.connect(process.argv[2]!));
const model = scriptedModel(smallSolve());
hostActors(Role.options, { bus, judge: await openJudge(), model, signal: new AbortController().signal });
