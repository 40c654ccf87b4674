import { Span, Text } from '@chakra-ui/react';
import { Landmark } from 'lucide-react';
import { Suspense, type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import type { SavedAddressView } from '#shared/views';
import { useData } from '../../../data/cache/useData.ts';
import { removeAddress, savedAddressesQuery } from '../../../data/queries/savedAddresses.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { toast } from '../../../ui/feedback/toast.ts';
import { RequestForm } from '../../../ui/forms/RequestForm.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Row, Rows } from '../../../ui/layout/Rows.tsx';
import { formatDateTime, shortAddress } from '../../../ui/text/format.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { AddressForm } from '../../funding/index.ts';
import { SheetButton } from './SheetButton.tsx';

function Removal({ address }: { address: string }): ReactNode {
  const form = useForm();
  const remove = (): Promise<void> =>
    removeAddress(address).then(() => toast.success({ title: 'Address removed' }));
  return (
    <RequestForm
      form={form}
      onSubmit={remove}
      submitLabel="Remove address"
      submitProps={{ colorPalette: 'no' }}
    >
      <Text fontFamily="mono" fontSize="xs" overflowWrap="anywhere">
        {address}
      </Text>
      <Prose>A withdrawal to it that is on hold returns to your cash.</Prose>
    </RequestForm>
  );
}

function AddressRow({ address, label, payableAt }: SavedAddressView): ReactNode {
  const name = (
    <>
      <Span overflowWrap="anywhere">{label}</Span>
      <Span color="fg.muted">{shortAddress(address)}</Span>
      <CopyButton iconOnly value={address} label={`Copy ${label}`} m="-2" />
    </>
  );
  return (
    <Row name={name} detail={payableAt && `New: can be paid from ${formatDateTime(payableAt)}`}>
      <SheetButton
        size="sm"
        label="Remove"
        aria-label={`Remove ${label}`}
        title="Remove this address?"
      >
        {() => <Removal address={address} />}
      </SheetButton>
    </Row>
  );
}

export function SavedAddresses(): ReactNode {
  const query = useData(savedAddressesQuery);
  const add = (
    <SheetButton size="sm" label="Add an address" title="Add an address">
      {(close) => (
        <Suspense>
          <AddressForm onSaved={close} />
        </Suspense>
      )}
    </SheetButton>
  );
  return (
    <Panel title="Saved addresses" action={add}>
      <Prose mb="3">
        A saved address, such as your exchange&rsquo;s, can receive withdrawals. It cannot sign you
        in.
      </Prose>
      <Loaded query={query} what="your saved addresses" rows={1}>
        {(saved) =>
          saved.length === 0 ? (
            <EmptyState icon={Landmark} title="No saved addresses" py="6" />
          ) : (
            <Rows>
              {saved.map((each) => (
                <AddressRow key={each.address} {...each} />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Panel>
  );
}
