import { Box } from '@chakra-ui/react';
import { Suspense, useState, type ReactNode } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { LEGAL_TITLES, MAX_LEGAL_PAGE_LENGTH, type LegalPageName } from '#shared/venue/legal-pages';
import { useData } from '../../../data/cache/useData.ts';
import { legalPageQuery } from '../../../data/queries/site.ts';
import { useSaveLegalPage } from '../../../data/queries/venue.ts';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { FormSheet } from '../../../ui/overlays/FormSheet.tsx';
import { ReasonField } from '../../catalogue/index.ts';
import { LegalText } from '../../site/index.ts';

const VIEWS = ['Write', 'Preview'] as const;

export function LegalPageSheet(props: { name: LegalPageName; onClose: () => void }): ReactNode {
  const { name, onClose } = props;
  const page = useData(legalPageQuery, { name });
  const { control, handleSubmit } = useForm({
    // The copy kept for offline reading comes first. A newer one replaces it, but never an edit.
    values: { markdown: page.data?.markdown ?? '', reason: '' },
    resetOptions: { keepDirtyValues: true },
  });
  const markdown = useWatch({ control, name: 'markdown' });
  const [view, setView] = useState<(typeof VIEWS)[number]>('Write');
  const request = useSaveLegalPage();

  function onSuccess(): void {
    toast.success({ title: 'Page published' });
    onClose();
  }
  const submit = handleSubmit(
    (typed) => request.mutate({ page: name, ...typed }, { onSuccess }),
    () => setView('Write'),
  );
  return (
    <FormSheet
      open
      {...{ onClose, request }}
      title={`Edit ${LEGAL_TITLES[name]}`}
      subject="Traders see it as soon as you publish."
      onSubmit={submit}
      submitLabel="Publish"
    >
      <Segmented label="View" size="sm" options={VIEWS} value={view} onChange={setView} />
      <Box hidden={view !== 'Write'}>
        <Loaded query={page} what="the page">
          {() => (
            <TextField
              control={control}
              name="markdown"
              label="Text"
              helper="In Markdown: # for a heading, - for a list, **bold** and [words](address)."
              required="Write the page."
              limit={MAX_LEGAL_PAGE_LENGTH}
              minH="64"
            />
          )}
        </Loaded>
      </Box>
      <Suspense>{view === 'Preview' && <LegalText markdown={markdown} />}</Suspense>
      <ReasonField control={control} />
    </FormSheet>
  );
}
