import { randomBytes } from 'node:crypto';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Keypair } from '@solana/web3.js';
import type { Environment } from '../platform/config/settings.ts';
import { codeOf, StartupError } from '../platform/startup-error.ts';

const REAL_CLUSTERS = ['devnet', 'mainnet-beta'];
/** The image's user. Compose mounts a secret with the owner that it has on the host. */
const CONTAINER_UID = 1000;

const newSecret = (): string => randomBytes(32).toString('base64url');

const settingsFor = (cluster: string): string => `\
# Hunch on ${cluster}. docs/hosting.md lists every setting. Paths start from this folder.
SOLANA_CLUSTER=${cluster}

# The origin that users open, and how many proxies stand between it and Hunch.
#HUNCH_PUBLIC_URL=https://hunch.example
#HUNCH_TRUSTED_PROXIES=1

# The sender of mail, once secrets/smtp-url names a mail server.
#HUNCH_MAIL_FROM=hello@hunch.example

# docker-compose.yml sets the rest in its own way.
HUNCH_DATA_DIR=data
HUNCH_TREASURY_KEY_FILE=secrets/treasury.json
HUNCH_SESSION_SECRET_FILE=secrets/session-secret
SOLANA_RPC_URL_FILE=secrets/rpc-url
HUNCH_SMTP_URL_FILE=secrets/smtp-url

# The database is embedded, unless you put your own replica set's URI in this file and name it.
#MONGODB_URI_FILE=secrets/mongodb-uri
`;

function filesFor(cluster: string, treasury: Keypair): Record<string, string> {
  return {
    '.gitignore': '*\n',
    'settings.env': settingsFor(cluster),
    'secrets/treasury.json': `${JSON.stringify([...treasury.secretKey])}\n`,
    'secrets/session-secret': `${newSecret()}\n`,
    'secrets/mongodb-uri': `mongodb://hunch:${newSecret()}@mongo/hunch?directConnection=true\n`,
    'secrets/mongodb-root-password': `${newSecret()}\n`,
    'secrets/rpc-url': '',
    'secrets/smtp-url': '',
  };
}

/** The folder appears whole or not at all, and renaming refuses a place that holds any file. */
async function writeFolder(folder: string, files: Record<string, string>): Promise<void> {
  const draft = await mkdtemp(`${folder}-draft-`);
  try {
    await mkdir(join(draft, 'secrets'), { mode: 0o700 });
    for (const [name, text] of Object.entries(files)) {
      await writeFile(join(draft, name), text, { mode: 0o600, flush: true });
    }
    await rename(draft, folder);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

function nextSteps(cluster: string, folder: string, address: string): string {
  const isDevnet = cluster === 'devnet';
  const needsChown = process.platform === 'linux' && process.getuid?.() !== CONTAINER_UID;
  return [
    `Made ${folder}, with the settings and secrets for ${cluster}.`,
    `The deposit address is ${address}`,
    '',
    `1. Copy ${folder}/secrets off this machine. Whoever has treasury.json has every`,
    '   deposit, and if it is lost, nobody has.',
    `2. Send 0.05 SOL on ${cluster} to the deposit address, for its fees.`,
    ...(isDevnet ? ['   https://faucet.solana.com gives it away.'] : []),
    `3. Fill in ${folder}/settings.env. Put your Solana node's URL in secrets/rpc-url`,
    `   ${isDevnet ? '(or leave it empty for the public one), ' : ''}and your mail server's in secrets/smtp-url.`,
    '4. Check, and start:',
    `     npx hunch doctor --settings ${folder}/settings.env`,
    `     npx hunch start --settings ${folder}/settings.env`,
    '   Or with Docker, beside docker-compose.yml:',
    ...(needsChown ? [`     sudo chown ${CONTAINER_UID} ${folder}/secrets/*`] : []),
    `     export SOLANA_CLUSTER=${cluster}`,
    '     docker compose run --rm hunch doctor',
    '     docker compose up --detach',
  ].join('\n');
}

export async function init(env: Environment, named?: string): Promise<void> {
  const cluster = (named ?? (env.SOLANA_CLUSTER?.trim() || 'devnet')).toLowerCase();
  if (!REAL_CLUSTERS.includes(cluster)) {
    throw new StartupError(
      `The cluster is "${cluster}", but it must be ${REAL_CLUSTERS.join(' or ')}. Practice mode needs no set-up.`,
    );
  }
  const folder = `hunch-${cluster}`;
  if (existsSync(folder)) {
    throw new StartupError(
      `${folder} exists already, and may hold the key to people's money. Nothing was changed.`,
    );
  }
  const treasury = Keypair.generate();
  await writeFolder(folder, filesFor(cluster, treasury)).catch((error: unknown) => {
    throw new StartupError(`Could not write ${folder} here (${String(codeOf(error))}).`);
  });
  console.log(nextSteps(cluster, folder, treasury.publicKey.toBase58()));
}
