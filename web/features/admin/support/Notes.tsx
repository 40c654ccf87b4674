import { Box } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { MAX_NOTE_LENGTH } from '#shared/support';
import { api } from '../../../data/api/client.ts';
import { refresh } from '../../../data/cache/refresh.ts';
import { usePagedData } from '../../../data/cache/useData.ts';
import { accountNotesQuery } from '../../../data/queries/support.ts';
import { RequestForm } from '../../../ui/forms/RequestForm.tsx';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { UserText } from '../../../ui/text/UserText.tsx';
import { Ago, Details } from '../cards.tsx';
import { History } from './History.tsx';

export function Notes({ accountId }: { accountId: string }): ReactNode {
  const form = useForm({ defaultValues: { text: '' } });

  async function add({ text }: { text: string }): Promise<void> {
    await api.call('POST /api/operator/accounts/:accountId/notes', { accountId, text });
    form.reset();
    refresh(accountNotesQuery);
  }
  return (
    <Panel as="section" aria-label="Notes" title="Notes">
      <RequestForm
        form={form}
        onSubmit={add}
        submitLabel="Add note"
        submitProps={{ size: 'sm', variant: 'outline', alignSelf: 'start' }}
      >
        <TextField
          label="New note"
          helper="Only operators see it, and none can change it."
          limit={MAX_NOTE_LENGTH}
          control={form.control}
          name="text"
          required="Write the note."
        />
      </RequestForm>
      <History
        list={usePagedData(accountNotesQuery, { accountId })}
        what="the notes"
        empty="No notes yet."
      >
        {({ id, operator, text, createdAt }) => (
          <Box as="li" key={id} mt="3" pt="3" borderTopWidth="1px">
            <UserText fontSize="sm">{text}</UserText>
            <Details>
              <span>@{operator}</span>
              <Ago time={createdAt} />
            </Details>
          </Box>
        )}
      </History>
    </Panel>
  );
}
