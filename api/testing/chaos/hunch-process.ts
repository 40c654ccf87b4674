import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { environment, HUNCH, type Env } from '../../bench/programs.ts';
import { LOOPBACK } from '../../platform/system/ports.ts';
import { until } from './waiting.ts';

/** The production build, on one port through all of its lives. */
export class HunchProcess {
  readonly url: string;
  /** Its errors, and any end that nobody asked for. */
  readonly complaints: string[] = [];
  private child: ChildProcess | undefined;

  constructor(readonly env: Env & { PORT: string }) {
    this.url = `http://${LOOPBACK}:${env.PORT}`;
  }

  /** As a supervisor would, it tries again if the database is away during the start. */
  async start(): Promise<void> {
    if (!this.child) await until('a server has started', () => this.tryToStart());
  }

  async kill(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }

  private async tryToStart(): Promise<boolean> {
    const child = (this.child = spawn(process.execPath, HUNCH, { env: environment(this.env) }));
    const said: string[] = [];
    createInterface(child.stderr).on('line', (line) => {
      if (line.startsWith('{"level":"error"')) this.complaints.push(line);
      else said.push(line);
    });
    for await (const line of createInterface(child.stdout)) {
      if (!line.includes('running at')) continue;
      child.stdout.resume();
      child.once('close', () => {
        if (this.child !== child) return;
        this.child = undefined;
        this.complaints.push(`A server ended by itself: ${said.slice(-20).join('\n')}`);
      });
      return true;
    }
    console.error(`A server did not start: ${said.at(-1) ?? ''}`);
    return false;
  }
}
