import { Box, Flex, Link, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { codeProblem } from '#shared/accounts/account-safety';
import { passwordProblem } from '#shared/accounts/credentials';
import type { Output } from '#shared/client/http';
import { api } from '../../../../data/api/client.ts';
import { CopyButton } from '../../../../ui/buttons/CopyButton.tsx';
import { CodeField, PasswordField } from '../../../../ui/forms/credentialFields.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../../../ui/forms/registerField.ts';
import { RequestForm } from '../../../../ui/forms/RequestForm.tsx';
import { QrCode } from '../../../../ui/graphics/QrCode.tsx';
import { Prose } from '../../../../ui/text/Prose.tsx';

type Setup = Output<'POST /api/user/two-factor/setup'>;
type TurnOn = (code: string) => Promise<void>;

function Begin({ onSetup }: { onSetup: (setup: Setup) => void }): ReactNode {
  const form = useForm<{ password: string }>(VALIDATE_ON_SUBMIT);
  return (
    <RequestForm
      form={form}
      onSubmit={(typed) => api.call('POST /api/user/two-factor/setup', typed).then(onSetup)}
      submitLabel="Continue"
    >
      <PasswordField
        autoComplete="current-password"
        {...registerField(form, 'password', passwordProblem)}
      />
    </RequestForm>
  );
}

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
  return setup ? <Confirm setup={setup} turnOn={turnOn} /> : <Begin onSetup={setSetup} />;
}
