import { NatsBus } from '../../actors/bus/nats/nats-bus.ts';
import { version } from '../../actors/bus/nats/parcels.ts';
import type { Presence } from '../../actors/bus/nats/presence.ts';
import { Role } from '../../events/schemas/common.ts';
import type { Check } from '../../judge/probe.ts';

interface RoleCheck extends Check {
  hosts: (Presence & { hasModel: boolean })[];
}

async function checkRole(bus: NatsBus, role: Role, isHostedHere: boolean): Promise<RoleCheck> {
  const [all, withModel] = await Promise.all([bus.hostsOf(role, 'judge'), bus.hostsOf(role, 'model')]);
  const hosts = all.map((one) => ({
    ...one,
    hasModel: withModel.some(({ host, pid }) => host === one.host && pid === one.pid),
  }));
  const names = hosts.map(({ host, pid, hasModel, version: theirs }) => {
    const mismatch = theirs === version ? '' : `, Solvita ${theirs} where this is ${version}`;
    return `${host} (pid ${pid}${hasModel ? '' : ', no model'}${mismatch})`;
  });
  const nobody = isHostedHere
    ? 'no host; a command here would host it itself'
    : `no host; start one with "solvita actor ${role} --nats ${bus.name}"`;
  const ok = (isHostedHere || hosts.length > 0) && hosts.every((host) => host.version === version);
  return { name: role, ok, detail: names.join(', ') || nobody, hosts };
}

/** The server, and who serves each role on it. */
export async function checkHosts(url: string, hostedHere: readonly Role[]): Promise<Check[]> {
  const bus = await NatsBus.connect(url);
  try {
    const roles = await Promise.all(Role.options.map((role) => checkRole(bus, role, hostedHere.includes(role))));
    return [{ name: 'nats', ok: true, detail: `${bus.name}, server ${bus.serverVersion} with JetStream` }, ...roles];
  } finally {
    await bus.close();
  }
}
