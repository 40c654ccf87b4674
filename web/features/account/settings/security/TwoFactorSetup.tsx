import { Box, Flex, Link, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { codeProblem } from '#shared/accounts/account-safety';
import type { Output } from '#shared/client/http';
import { api } from '../../../../data/api/client.ts';
import { CopyButton } from '../../../../ui/buttons/CopyButton.tsx';
import { CodeField } from '../../../../ui/forms/credentialFields.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../../../ui/forms/registerField.ts';
import { RequestForm } from '../../../../ui/forms/RequestForm.tsx';
import { QrCode } from '../../../../ui/graphics/QrCode.tsx';
import { Prose } from '../../../../ui/text/Prose.tsx';
import { ReauthenticationForm } from '../../../reauthentication/index.ts';

type Setup = Output<'POST /api/user/two-factor/setup'>;
type TurnOn = (code: string) => Promise<void>;

function Confirm({ setup, turnOn }: { setup: Setup; turnOn: TurnOn }): ReactNode {
  const form = useForm<{ code: string }>(VALIDATE_ON_SUBMIT);
  return (
    <RequestForm form={form} onSubmit={({ code }) => turnOn(code)} submitLabel="Turn on">
      <Prose>
        Scan this with an authenticator app. On the phone itself,{' '}
        <Link variant="underline" href={setup.uri}>
          open it in the app
        </Link>{' '}
        or copy the key.
      </Prose>
      <Box boxSize="44" mx="auto" borderRadius="control" overflow="hidden">
        <QrCode text={setup.uri} label="QR code for an authenticator app" />
      </Box>
      <Flex align="center" gap="2" ps="3" py="1" pe="1" borderRadius="control" bg="bg.subtle">
        <Text as="code" flex="1" fontFamily="mono" fontSize="xs">
          {setup.secret.replace(/.{4}(?!$)/g, '$& ')}
        </Text>
        <CopyButton iconOnly value={setup.secret} label="Copy the key" />
      </Flex>
      <CodeField appOnly {...registerField(form, 'code', codeProblem)} />
    </RequestForm>
  );
}

export function TwoFactorSetup({ turnOn }: { turnOn: TurnOn }): ReactNode {
  const [setup, setSetup] = useState<Setup>();
  if (setup) return <Confirm setup={setup} turnOn={turnOn} />;
  return (
    <ReauthenticationForm
      firstFactorOnly
      onSubmit={(given) => api.call('POST /api/user/two-factor/setup', given).then(setSetup)}
      submitLabel="Continue"
    />
  );
}
