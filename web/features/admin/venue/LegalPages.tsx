import { Badge, Button, Flex } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { LEGAL_TITLES, type LegalPageName } from '#shared/venue/legal-pages';
import type { LegalPageStatusView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { refresh } from '../../../data/cache/refresh.ts';
import { useData } from '../../../data/cache/useData.ts';
import { legalPageQuery } from '../../../data/queries/site.ts';
import { checklistQuery } from '../../../data/queries/venue.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Rows } from '../../../ui/layout/Rows.tsx';
import { Prose } from '../../../ui/text/Prose.tsx';
import { ActionButton, type Action } from '../../community/index.ts';
import { LegalPageSheet } from './LegalPageSheet.tsx';

const SOURCES = {
  unread: { label: 'Not reviewed', colorPalette: 'warning' },
  standard: { label: 'Standard text', colorPalette: 'yes' },
  console: { label: 'Your text', colorPalette: 'yes' },
  file: { label: 'Your file', colorPalette: 'yes' },
  broken_file: { label: 'File unreadable', colorPalette: 'no' },
};

function standardTextAction({ name, source }: LegalPageStatusView): Action {
  const isReplacing = source === 'console';
  return {
    label: isReplacing ? 'Reset' : 'Approve',
    title: 'Use the standard text',
    subject: LEGAL_TITLES[name],
    effect: isReplacing
      ? 'Your own text is deleted, and traders see the standard one.'
      : 'It describes how the site works, and changes with each release. It is not legal advice for your country.',
    submitLabel: 'Use the standard text',
    done: 'The page has the standard text',
    isSevere: isReplacing,
    async send(reason) {
      await api.call('PUT /api/operator/pages/:page', { page: name, markdown: null, reason });
      refresh(legalPageQuery);
    },
  };
}

function PageRow({ page, onEdit }: { page: LegalPageStatusView; onEdit: () => void }): ReactNode {
  const { name, source } = page;
  const { label, colorPalette } = SOURCES[source];
  return (
    <Flex as="li" align="center" wrap="wrap" gap="2" py="3" borderTopWidth="1px">
      <AppLink to={`/${name}`} variant="underline" fontSize="sm" fontWeight="medium">
        {LEGAL_TITLES[name]}
      </AppLink>
      <Badge size="sm" colorPalette={colorPalette} me="auto">
        {label}
      </Badge>
      {source === 'file' || source === 'broken_file' ? (
        <Prose>Edit {name}.md in HUNCH_PAGES_DIR, or remove it to write here.</Prose>
      ) : (
        <Flex gap="2">
          {source !== 'standard' && <ActionButton action={standardTextAction(page)} />}
          <Button size="sm" variant="outline" onClick={onEdit}>
            Edit
          </Button>
        </Flex>
      )}
    </Flex>
  );
}

export function LegalPages(): ReactNode {
  const [edited, setEdited] = useState<LegalPageName>();
  return (
    <Panel title="Legal pages">
      <Prose>Traders accept the terms and the risks when they sign up.</Prose>
      <Loaded query={useData(checklistQuery)} what="the pages">
        {({ legalPages }) => (
          <Rows>
            {legalPages.pages.map((page) => (
              <PageRow key={page.name} page={page} onEdit={() => setEdited(page.name)} />
            ))}
          </Rows>
        )}
      </Loaded>
      {edited && <LegalPageSheet name={edited} onClose={() => setEdited(undefined)} />}
    </Panel>
  );
}
