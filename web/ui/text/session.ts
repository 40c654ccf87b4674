import type { SessionView } from '#shared/views';
import { formatDateTime } from './format.ts';

export function describeSession(session: SessionView): { name: string; detail: string } {
  const { device, createdAt, signedInWith, address } = session;
  const how = signedInWith && `with a ${signedInWith}`;
  const detail = [`Since ${formatDateTime(createdAt)}`, how, address].filter(Boolean).join(' · ');
  return { name: device ?? 'Unknown device', detail };
}
