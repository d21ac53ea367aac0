import { EventEmitter, once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  connect,
  ErrorCode,
  Events,
  type JetStreamClient,
  type JetStreamManager,
  type NatsConnection,
  type NatsError,
} from 'nats';
import { debug } from '../../../diagnostics.ts';
import { Fault, messageOf } from '../../../errors.ts';
import { unless } from '../../../unless.ts';
import type { Address } from './address.ts';
import { apiErrors, isApiError, provision, reasonOf, streams } from './layout.ts';

export interface Timing {
  /** How long a silent host keeps a task. */
  ackWaitMs: number;
  /** How often a coordinator looks for lost steps and missing roles. */
  reviewMs: number;
}

export const requestMs = 10_000;
const mostFailures = 6;

export function hasCode(error: unknown, ...codes: ErrorCode[]): boolean {
  const { code, api_error: refusal } = error as NatsError;
  return !refusal && codes.includes(code as ErrorCode);
}

function unusable({ name }: Address, error: unknown): Fault {
  const { code, api_error: refused } = error as NatsError;
  const hints: Record<string, string> = {
    [ErrorCode.ConnectionRefused]: 'nothing listens there. Start a server with "nats-server -c nats.conf"',
    [ErrorCode.AuthorizationViolation]: 'the credentials are missing or wrong. Put user:password@ before the host',
    [ErrorCode.ServerOptionNotAvailable]: 'the server does not offer TLS',
    [ErrorCode.JetStreamNotEnabled]: 'JetStream is off. Start the server with "nats-server -c nats.conf"',
    [ErrorCode.Timeout]: 'it does not answer',
  };
  const reason = refused?.description ?? hints[code] ?? reasonOf(error);
  const trust = /self.signed|unable to (verify|get)/.test(reason) ? '. Name its authority in NODE_EXTRA_CA_CERTS' : '';
  return new Fault(`Cannot use NATS at ${name}: ${reason}${trust}.`, { cause: error });
}

/** A connection that outlives its server. Work waits while the server is away, and the streams are made again if need be. */
export class Connection {
  readonly js: JetStreamClient;
  /** Names the present queues. Those of an earlier epoch are gone, with their messages. */
  epoch = '';
  /** When the server last came back. */
  returnedAt = -Infinity;
  /** Emits `up`, and `notice` with a text. */
  readonly events = new EventEmitter().setMaxListeners(0);
  /** Aborted when the server is lost. Absent until it is back and has the streams. */
  private link?: AbortController;
  private losses = 0;

  private constructor(
    readonly address: Address,
    readonly timing: Timing,
    readonly nc: NatsConnection,
    readonly manager: JetStreamManager,
  ) {
    this.js = nc.jetstream({ timeout: requestMs });
  }

  static async open(address: Address, timing: Timing): Promise<Connection> {
    let nc: NatsConnection | undefined;
    try {
      nc = await connect({
        ...address.options,
        name: 'solvita',
        // The system's resolver also knows /etc/hosts.
        resolve: false,
        timeout: 5000,
        maxReconnectAttempts: -1,
        reconnectTimeWait: 200,
        reconnectJitterTLS: 100,
        pingInterval: 4000,
        noAsyncTraces: true,
      });
      const connection = new Connection(address, timing, nc, await nc.jetstreamManager({ timeout: requestMs }));
      void connection.follow();
      await connection.mend();
      connection.goUp();
      return connection;
    } catch (error) {
      await nc?.close();
      throw unusable(address, error);
    }
  }

  get isUp(): boolean {
    return this.link !== undefined;
  }

  /** Resolves if the server turns the connection away for good. */
  async lost(): Promise<Fault> {
    const error = await this.nc.closed();
    return error ? unusable(this.address, error) : new Fault('The connection to NATS has been closed.');
  }

  /** Does `work`, which must be safe to repeat, for as long as outages get in its way. `signal` ends the waiting. */
  async persist<Value>(work: (link: AbortSignal) => Promise<Value>, signal: AbortSignal): Promise<Value> {
    for (let failures = 0; ;) {
      if (this.nc.isClosed()) throw await this.lost();
      const link = this.link?.signal;
      if (!link) {
        failures = 0;
        await once(this.events, 'up', { signal });
        continue;
      }
      try {
        return await unless(link, work(link));
      } catch (error) {
        if (link.aborted) continue;
        if (error instanceof Fault || signal.aborted) throw error;
        const mayPass =
          hasCode(error, ErrorCode.Timeout, ErrorCode.NoResponders, ErrorCode.Disconnect) ||
          isApiError(error, apiErrors.noStream) ||
          isApiError(error, apiErrors.noLeader);
        if (!mayPass || ++failures > mostFailures)
          throw new Fault(`NATS at ${this.address.name} failed: ${reasonOf(error)}.`, { cause: error });
        await sleep(100 * failures);
        await unless(link, this.mend()).catch(() => undefined);
      }
    }
  }

  /** What the stream of results holds on a subject. */
  async stored(subject: string): Promise<Uint8Array | undefined> {
    try {
      return (await this.manager.streams.getMessage(streams.results, { last_by_subj: subject })).data;
    } catch (error) {
      if (isApiError(error, apiErrors.noMessage)) return undefined;
      throw error;
    }
  }

  /** Makes the streams and consumers that are missing. */
  async mend(): Promise<void> {
    this.epoch = await provision(this.manager, this.timing.ackWaitMs);
  }

  async close(): Promise<void> {
    // Acknowledgements may still be in the buffer.
    if (this.isUp) await unless(AbortSignal.timeout(1000), this.nc.flush()).catch(() => undefined);
    await this.nc.close();
  }

  private goUp(): void {
    this.link ??= new AbortController();
    setMaxListeners(0, this.link.signal);
    this.events.emit('up');
  }

  private goDown(): void {
    this.losses++;
    this.link?.abort();
    this.link = undefined;
  }

  private async follow(): Promise<void> {
    void this.nc.closed().then(() => {
      this.goDown();
      this.events.emit('up');
    });
    for await (const { type } of this.nc.status()) {
      if (type === Events.Reconnect) void this.recover();
      if (type !== Events.Disconnect) continue;
      if (this.isUp) this.events.emit('notice', `NATS at ${this.address.name} is away. Waiting for it.`);
      this.goDown();
    }
  }

  private async recover(): Promise<void> {
    for (const { losses } = this; losses === this.losses; await sleep(500)) {
      try {
        await this.mend();
        if (losses !== this.losses) return;
        this.returnedAt = performance.now();
        this.events.emit('notice', `NATS at ${this.address.name} is back.`);
        return this.goUp();
      } catch (error) {
        debug('streams not made', { reason: messageOf(error) });
      }
    }
  }
}
