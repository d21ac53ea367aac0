import { once } from 'node:events';
import { execa } from 'execa';

export const hubAddress = '10.77.0.1';

export interface Machine {
  address: string;
  /** Runs a command on the machine. */
  prefix: string[];
  /** Cuts or mends its cable. */
  plug(state: 'down' | 'up'): Promise<unknown>;
  /** Drops what it sends to one other machine, or stops doing so. */
  ignore(other: Machine, change: 'add' | 'del'): Promise<unknown>;
}

/**
 * Machines on one switch, each a network namespace. The switch is in this process's namespace, which must be a fresh
 * one. No namespace has a name: each lasts as long as a `cat` that reads from this process, so none can be left behind.
 */
export async function buildNetwork(count: number): Promise<{ machines: Machine[]; remove: () => void }> {
  await execa`ip link set dev lo up`;
  await execa`ip link add name switch type bridge`;
  await execa`ip address add ${hubAddress}/24 dev switch`;
  await execa`ip link set dev switch up`;
  const holders = Array.from({ length: count }, () => execa('unshare', ['--net', 'sh', '-c', 'echo; exec cat']));
  await Promise.all(holders.map(({ stdout }) => once(stdout, 'data')));
  const machines = await Promise.all(
    holders.map(async ({ pid }, index): Promise<Machine> => {
      const [port, address] = [`port${index}`, `10.77.0.${10 + index}`];
      const prefix = ['nsenter', `--target=${pid}`, '--net'];
      await execa`ip link add name ${port} type veth peer name eth0 netns ${pid!}`;
      await execa`ip link set dev ${port} master switch up`;
      await execa`${prefix} ip address add ${address}/24 dev eth0`;
      await execa`${prefix} ip link set dev eth0 up`;
      return {
        address,
        prefix,
        plug: (state) => execa`ip link set dev ${port} ${state}`,
        ignore: (other, change) => execa`${prefix} ip route ${change} blackhole ${other.address}`,
      };
    }),
  );
  return { machines, remove: () => holders.forEach(({ stdin }) => stdin.end()) };
}
