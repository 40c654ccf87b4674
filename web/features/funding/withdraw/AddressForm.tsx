import { Input } from '@chakra-ui/react';
import bs58 from 'bs58';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import type { Credentials } from '#shared/endpoints/accounts';
import { MAX_LENGTH } from '#shared/limits';
import type { SavedAddressView } from '#shared/views';
import { saveAddress } from '../../../data/queries/savedAddresses.ts';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../../ui/forms/registerField.ts';
import { textProblem } from '../../../ui/forms/textLength.ts';
import { ReauthenticationForm } from '../../reauthentication/index.ts';

interface Fields {
  address: string;
  label: string;
}

/** What is copied from an exchange may be a Solana Pay link, or be broken across lines. */
const addressIn = (pasted: string): string =>
  pasted.replace(/\s/g, '').replace(/^solana:([^?]*).*/i, '$1');

function addressProblem(pasted: string): string | undefined {
  const address = addressIn(pasted);
  if (address === '') return 'Paste the address';
  if (/^0x/i.test(address)) return 'This address is on another network. Choose Solana to get one';
  return bs58.decodeUnsafe(address)?.length === 32 ? undefined : 'This is not a Solana address';
}

export function AddressForm(props: { onSaved: (saved: SavedAddressView) => void }): ReactNode {
  const form = useForm<Fields>(VALIDATE_ON_SUBMIT);
  const { error: addressError, ...address } = registerField(form, 'address', addressProblem);
  const { error: labelError, ...label } = registerField(form, 'label', (text) =>
    textProblem(text, MAX_LENGTH.addressLabel, 'Give it a name'),
  );
  const save = (fields: Fields & Credentials): Promise<void> =>
    saveAddress({ ...fields, address: addressIn(fields.address) }).then(props.onSaved);

  return (
    <ReauthenticationForm form={form} onSubmit={save} submitLabel="Save address">
      <Notice status="warning" title="It must take USDC on Solana">
        It must need no memo. A withdrawal to a wrong address cannot be undone.
      </Notice>
      <FormField label="Address" error={addressError} required>
        <Input
          size="lg"
          autoComplete="off"
          autoCapitalize="none"
          autoCorrect="off"
          spellCheck={false}
          {...address}
        />
      </FormField>
      <FormField label="Name" error={labelError} required>
        <Input size="lg" autoComplete="off" placeholder="My exchange" {...label} />
      </FormField>
    </ReauthenticationForm>
  );
}
