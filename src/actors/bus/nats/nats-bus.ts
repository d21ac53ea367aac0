import { debug } from '../../../diagnostics.ts';
import { type Fault, messageOf } from '../../../errors.ts';
import type { Role } from '../../../events/schemas/common.ts';
import type { Bus, Channel, Lane, Listener, Subscription, Worker } from '../bus.ts';
import { parseAddress } from './address.ts';
import { Connection, type Timing } from './connection.ts';
import { subjects } from './layout.ts';
import { Parcels } from './parcels.ts';
import { hostsOf, isPresent, type Presence } from './presence.ts';
import { RunChannel } from './run-channel.ts';
import { Service } from './serve.ts';
import { Shelf } from './shelf.ts';

export interface NatsOptions extends Partial<Timing> {
  /** Told of outages and missing roles, unless a run is there to be told. */
  onNotice?: (text: string) => void;
}

/** The bus between hosts, on JetStream. docs/hosts.md describes the subjects and what survives which fault. */
export class NatsBus implements Bus {
  private readonly shelf: Shelf;
  private readonly parcels: Parcels;
  private readonly listeners = new Set<Listener>();
  /** The queues that are known to have no host. */
  private readonly unserved = new Set<string>();

  private constructor(
    private readonly connection: Connection,
    private readonly options: NatsOptions,
  ) {
    this.shelf = new Shelf(connection);
    this.parcels = new Parcels(connection, this.shelf);
    connection.events.on('notice', (text: string) => this.tell(text));
    this.shelf.sweep().catch((error: unknown) => debug('not swept', { reason: messageOf(error) }));
  }

  static async connect(url: string, options: NatsOptions = {}): Promise<NatsBus> {
    const { ackWaitMs = 10_000, reviewMs = 2000 } = options;
    return new NatsBus(await Connection.open(parseAddress(url), { ackWaitMs, reviewMs }), options);
  }

  /** The server's address, without credentials. */
  get name(): string {
    return this.connection.address.name;
  }

  get serverVersion(): string | undefined {
    return this.connection.nc.info?.version;
  }

  open(run: string, listener: Listener): Channel {
    const { connection, parcels, shelf } = this;
    this.listeners.add(listener);
    return new RunChannel(run, listener, {
      connection,
      parcels,
      shelf,
      isServed: (role, lane) => this.isServed(role, lane),
      onClose: () => this.listeners.delete(listener),
    });
  }

  serve(worker: Worker): Subscription {
    return new Service(this.connection, this.parcels, worker);
  }

  hostsOf(role: Role, lane: Lane): Promise<Presence[]> {
    return hostsOf(this.connection, role, lane);
  }

  /** Resolves once the connection has ended for good, as when the server no longer takes its credentials. */
  lost(): Promise<Fault> {
    return this.connection.lost();
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  private async isServed(role: Role, lane: Lane): Promise<boolean> {
    const subject = subjects.who(role, lane);
    const who = lane === 'model' ? `the ${role} with a model` : `the ${role}`;
    if (await isPresent(this.connection, subject)) {
      if (this.unserved.delete(subject)) this.tell(`A host now serves ${who}.`);
      return true;
    }
    if (!this.unserved.has(subject))
      this.tell(`Waiting: no host serves ${who}. Start one with "solvita actor ${role} --nats ${this.name}".`);
    this.unserved.add(subject);
    return false;
  }

  /** Says it once, however many runs are waiting. A run knows how to print beside its progress. */
  private tell(text: string): void {
    ([...this.listeners].find(({ onNotice }) => onNotice) ?? this.options).onNotice?.(text);
  }
}
