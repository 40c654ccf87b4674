import { Button, chakra, Flex, Grid, Stack } from '@chakra-ui/react';
import { Download, Upload } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { Output } from '#shared/client/http';
import {
  DATE_ORDERS,
  IMPORT_TOO_LARGE,
  MAX_IMPORT_BYTES,
  MAX_IMPORT_ROWS,
} from '#shared/markets/import';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { PageSpinner } from '../../../ui/feedback/PageSpinner.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { Select } from '../../../ui/forms/Select.tsx';
import { ownTimeZone, TimeZoneSelect } from '../../../ui/forms/TimeZoneSelect.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { browsePath } from '../../../ui/paths.ts';
import { formatDollars } from '../../../ui/text/format.ts';
import { plural } from '../../../ui/text/plural.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { encodeFile, usePreview, type SheetInput } from './preview.ts';
import { SheetPreview } from './SheetPreview.tsx';

const ORDER_OPTIONS = [
  { value: '', label: 'As the other rows show' },
  { value: 'day-first', label: '1 February: day first' },
  { value: 'month-first', label: 'January 2: month first' },
];

type Dates = Omit<SheetInput, 'file'>;

/** On a phone, what a file gives lies below the screen. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function Opened({ opened, cost }: Output<'POST /api/operator/imports'>): ReactNode {
  const see = (
    <LinkButton to={browsePath({ sort: 'new' })} size="sm" variant="outline">
      See them
    </LinkButton>
  );
  return (
    <Notice status="success" title={`Opened ${plural(opened, 'market')}`} action={see}>
      {formatDollars(cost)} went from your cash into their pools.
    </Notice>
  );
}

export function ImportConsole(): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const [dates, setDates] = useState<Dates>(() => ({ timeZone: ownTimeZone() }));
  const [unread, setUnread] = useState<string>();
  const [result, setResult] = useState<Output<'POST /api/operator/imports'>>();
  const preview = usePreview();
  const sheet = preview.variables;

  async function choose(file: File): Promise<void> {
    preview.reset();
    setResult(undefined);
    setUnread(file.size > MAX_IMPORT_BYTES ? IMPORT_TOO_LARGE : undefined);
    if (file.size > MAX_IMPORT_BYTES) return;
    preview.mutate({ name: file.name, input: { ...dates, file: await encodeFile(file) } });
  }

  function changeDates(change: Dates): void {
    setDates({ ...dates, ...change });
    if (sheet) preview.mutate({ ...sheet, input: { ...sheet.input, ...change } });
  }

  const failure = preview.error ? explainError(preview.error) : unread;
  return (
    <Stack gap="4">
      <Panel as="section" aria-label="Import markets" title="Import markets">
        <Prose maxW="3xl">
          Open up to {MAX_IMPORT_ROWS} markets from a spreadsheet saved as CSV. You see every row
          and the cost first. They all open or none does, and no row opens twice. You are their
          creator, and your cash funds them.
        </Prose>
        <Prose maxW="3xl" mt="2">
          The columns are title, rules, category, end_date and liquidity. You can add description,
          and outcomes, odds and tags with | between their items.
        </Prose>
        <Grid templateColumns={{ base: 'minmax(0, 1fr)', sm: '1fr 1fr' }} gap="4" mt="4" maxW="3xl">
          <FormField
            label="Time zone"
            helper="For end dates that name none. A date alone is the start of that day."
          >
            <TimeZoneSelect
              value={dates.timeZone}
              onChange={(timeZone) => changeDates({ timeZone })}
            />
          </FormField>
          <FormField label="Read 1/2/2030 as">
            <Select
              options={ORDER_OPTIONS}
              value={dates.dateOrder ?? ''}
              onChange={(value) =>
                changeDates({ dateOrder: DATE_ORDERS.find((order) => order === value) })
              }
            />
          </FormField>
        </Grid>
        <Flex wrap="wrap" gap="2" mt="4">
          <Button variant={sheet ? 'outline' : 'solid'} onClick={() => picker.current?.click()}>
            <Upload /> Choose a file
          </Button>
          <Button asChild variant="ghost">
            <a href="/api/operator/imports/template" download>
              <Download /> Template
            </a>
          </Button>
        </Flex>
        <chakra.input
          ref={picker}
          type="file"
          hidden
          aria-label="Spreadsheet"
          accept=".csv,.tsv,.txt,text/csv"
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            if (file) choose(file).catch(() => setUnread('Choose it again, or save a new copy.'));
            // So that the same file, once mended, can be chosen again.
            target.value = '';
          }}
        />
      </Panel>
      {preview.isPending && <PageSpinner />}
      {(result ?? failure ?? preview.data) && (
        <Stack ref={reveal} gap="4" scrollMarginY="20">
          {result && <Opened {...result} />}
          {failure && (
            <Notice status="error" title="The file could not be read">
              {failure}
            </Notice>
          )}
          {sheet && preview.data && (
            <SheetPreview
              sheet={sheet}
              preview={preview.data}
              onRetry={() => preview.mutate(sheet)}
              onOpened={(opened) => {
                setResult(opened);
                preview.reset();
              }}
            />
          )}
        </Stack>
      )}
    </Stack>
  );
}
