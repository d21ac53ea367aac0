import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { packagePath } from '../../src/package-path.ts';

export interface ServerOptions {
  /** Where the server keeps its data. */
  folder: string;
  config?: string;
  host?: string;
  env?: Record<string, string>;
  /** What to run it under, such as `ip netns exec NAME`. */
  prefix?: string[];
}

/** A real server on a free port, by default with the shipped nats.conf. It comes back on the same port. */
export async function startNats({ folder, config, host = '127.0.0.1', prefix = [], env }: ServerOptions) {
  let port = '-1';
  let kill = async (): Promise<void> => {};
  async function start(): Promise<void> {
    const [file, ...args] = [...prefix, 'nats-server', '-c', config ?? packagePath('nats.conf')];
    const server = execa(file, [...args, '--addr', host, '--port', port], {
      cwd: folder,
      // Debian installs it for the administrator.
      env: { ...env, PATH: `${process.env.PATH}:/usr/sbin` },
      buffer: false,
      reject: false,
    });
    kill = async () => {
      server.kill('SIGKILL');
      await server;
    };
    const lines: string[] = [];
    await new Promise<void>((resolve, reject) => {
      createInterface(server.stderr).on('line', (line) => {
        lines.push(line);
        port = /client connections on .*:(\d+)/.exec(line)?.[1] ?? port;
        if (line.includes('Server is ready')) resolve();
      });
      void server.then(({ shortMessage }) => reject(new Error([shortMessage, ...lines].join('\n'))));
    });
  }
  await start();
  return { url: `nats://${host}:${port}`, port: Number(port), start, kill: () => kill() };
}
