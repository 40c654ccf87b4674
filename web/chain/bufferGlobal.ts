// spl-token expects Node's Buffer to be a global. Import this before it.
import { Buffer } from 'buffer';

if (!('Buffer' in globalThis)) Object.assign(globalThis, { Buffer });
