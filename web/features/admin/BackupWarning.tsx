import type { ReactNode } from 'react';
import { SET_BACKUP_DIR, WHY_BEHIND } from '#shared/venue/backup';
import { useData } from '../../data/cache/useData.ts';
import { backupQuery } from '../../data/queries/operator.ts';
import { Notice } from '../../ui/feedback/Notice.tsx';
import { formatDateTime } from '../../ui/text/format.ts';

/** It stands above every section until the copy is current. */
export function BackupWarning(): ReactNode {
  const { state, copiedAt } = useData(backupQuery).data ?? {};
  if (state === 'missing') {
    return (
      <Notice status="warning" title="There is no continuous backup" mb="3">
        A lost disk would cost all that has happened since your last backup. {SET_BACKUP_DIR}
      </Notice>
    );
  }
  if (state !== 'behind') return null;
  return (
    <Notice status="error" title="The continuous backup is behind" mb="3">
      It lacks everything{copiedAt && ` since ${formatDateTime(copiedAt)}`}. {WHY_BEHIND}
    </Notice>
  );
}
