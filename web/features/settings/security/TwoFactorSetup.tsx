import { Box, Flex, Link, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { codeProblem } from '#shared/account-safety';
import type { Output } from '#shared/client';
import { passwordProblem } from '#shared/credentials';
import { api } from '../../../data/api.ts';
import { CopyButton } from '../../../ui/CopyButton.tsx';
import { CodeField, PasswordField } from '../../../ui/credentialFields.tsx';
import { Prose } from '../../../ui/Prose.tsx';
import QrCode from '../../../ui/QrCode.tsx';
import { RequestFields } from '../../../ui/RequestFields.tsx';
import { useRequestForm } from '../../../ui/useRequestForm.ts';

type Setup = Output<'POST /api/user/two-factor/setup'>;
type OnCodes = (recoveryCodes: string[]) => void;

function Begin({ onSetup }: { onSetup: (setup: Setup) => void }): ReactNode {
  const form = useRequestForm({
    initial: { password: '' },
    findProblems: ({ password }) => ({ password: passwordProblem(password) }),
    send: (typed) => api.call('POST /api/user/two-factor/setup', typed),
    onDone: onSetup,
  });
  return (
    <RequestFields form={form} submitLabel="Continue">
      <PasswordField
        autoComplete="current-password"
        error={form.problems.password}
        {...form.bind('password')}
      />
    </RequestFields>
  );
}

function Confirm({ setup, onCodes }: { setup: Setup; onCodes: OnCodes }): ReactNode {
  const form = useRequestForm({
    initial: { code: '' },
    findProblems: ({ code }) => ({ code: codeProblem(code) }),
    send: (typed) => api.call('POST /api/user/two-factor/on', typed),
    onDone: ({ recoveryCodes }) => onCodes(recoveryCodes),
  });
  return (
    <RequestFields form={form} submitLabel="Turn on">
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
      <CodeField appOnly error={form.problems.code} {...form.bind('code')} />
    </RequestFields>
  );
}

export function TwoFactorSetup({ onCodes }: { onCodes: OnCodes }): ReactNode {
  const [setup, setSetup] = useState<Setup>();
  return setup ? <Confirm setup={setup} onCodes={onCodes} /> : <Begin onSetup={setSetup} />;
}
