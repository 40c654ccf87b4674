import * as fs from 'node:fs';
import { dirname } from 'node:path';

/** Makes a new name in a folder survive a power cut. Windows cannot open a folder, nor needs to. */
export function syncFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(folder, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** After a crash the file is the old one or the new one, never a part. Only its owner can read it. */
export function writeDurably(path: string, text: string): void {
  const draft = `${path}.draft`;
  fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  fs.writeFileSync(draft, text, { mode: 0o600, flush: true });
  fs.renameSync(draft, path);
  syncFolder(dirname(path));
}
