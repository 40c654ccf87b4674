import { pino, type DestinationStream, type Logger } from 'pino';
import type { Settings } from './config/settings.ts';

const HIDDEN = '[hidden]';
const SECRET_FIELDS = ['password', 'passwordHash', 'secretKey', 'cookie', 'authorization'];

/** Errors quote the address that failed, so these are removed wherever in a line they stand. */
function secretsOf({ sessionSecret, mongoUri, rpcUrl, smtpUrl }: Settings): string[] {
  const passwordIn = (uri = ''): string | undefined => /^[^/]*\/\/[^:/]*(:[^/]+@)/.exec(uri)?.[1];
  return [sessionSecret, passwordIn(mongoUri), passwordIn(smtpUrl), rpcUrl]
    .filter((secret) => secret !== undefined)
    .map((secret) => JSON.stringify(secret).slice(1, -1));
}

/** JSON lines. At the default level, nothing is written while all is well. */
export function createLog(settings: Settings, output: DestinationStream = process.stderr): Logger {
  const secrets = secretsOf(settings);
  return pino(
    {
      level: settings.logLevel,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      redact: {
        paths: SECRET_FIELDS.flatMap((field) => [field, `*.${field}`, `*.*.${field}`]),
        censor: HIDDEN,
      },
      hooks: {
        streamWrite: (line) =>
          secrets.reduce((text, secret) => text.replaceAll(secret, HIDDEN), line),
      },
    },
    output,
  );
}
