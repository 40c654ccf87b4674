import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { StartupError } from '../../platform/startup-error.ts';
import { syncFolder } from './durable-file.ts';

const NEWLINE = 0x0a;

/** A file of JSON lines that only grows. A line is on the disk before `append` returns. */
export class Journal<Entry> {
  private readonly path: string;
  private readonly descriptor: number;
  size: number;

  constructor(path: string) {
    this.path = path;
    this.descriptor = fs.openSync(path, fs.constants.O_RDWR | fs.constants.O_CREAT, 0o600);
    this.size = fs.fstatSync(this.descriptor).size;
    syncFolder(dirname(path));
  }

  /** Each entry from a byte on, with the byte after it. Cuts off a last line that a crash tore. */
  *recover(from: number): Generator<[Entry, end: number]> {
    const bytes = this.bytes(from, this.size);
    for (let start = 0; start < bytes.length;) {
      const end = bytes.indexOf(NEWLINE, start) + 1;
      const entry = end > 0 ? this.parse(bytes.subarray(start, end)) : undefined;
      if (entry === undefined) {
        if (end > 0 && end < bytes.length) {
          throw new StartupError(`${this.path} is damaged at byte ${from + start}`);
        }
        this.size = from + start;
        fs.ftruncateSync(this.descriptor, this.size);
        return;
      }
      yield [entry, from + end];
      start = end;
    }
  }

  read(start: number, end: number): Entry {
    return JSON.parse(this.bytes(start, end).toString()) as Entry;
  }

  append(entry: Entry): void {
    const line = Buffer.from(`${JSON.stringify(entry)}\n`);
    try {
      for (let done = 0; done < line.length;) {
        done += fs.writeSync(this.descriptor, line, done, line.length - done, this.size + done);
      }
      fs.fdatasyncSync(this.descriptor);
    } catch (error) {
      fs.ftruncateSync(this.descriptor, this.size);
      throw error;
    }
    this.size += line.length;
  }

  close(): void {
    fs.closeSync(this.descriptor);
  }

  private bytes(start: number, end: number): Buffer {
    const bytes = Buffer.alloc(end - start);
    fs.readSync(this.descriptor, bytes, 0, bytes.length, start);
    return bytes;
  }

  private parse(line: Buffer): Entry | undefined {
    try {
      return JSON.parse(line.toString()) as Entry;
    } catch {
      return undefined;
    }
  }
}
