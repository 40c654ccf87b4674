import { Box, Button, Flex, Text, type ButtonProps } from '@chakra-ui/react';
import { Fingerprint } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useForm, type FieldValues, type UseFormReturn } from 'react-hook-form';
import { codeProblem } from '#shared/accounts/account-safety';
import { passwordProblem } from '#shared/accounts/credentials';
import type { Credentials } from '#shared/endpoints/accounts';
import { askForPasskey, PasskeyError } from '../../data/passkeys/ceremonies.ts';
import { useSupportsPasskeys } from '../../data/passkeys/support.ts';
import { useUser } from '../../data/session/session.ts';
import { BESIDE_LABEL, CodeField, PasswordField } from '../../ui/forms/credentialFields.tsx';
import { registerField, VALIDATE_ON_SUBMIT } from '../../ui/forms/registerField.ts';
import { RequestForm } from '../../ui/forms/RequestForm.tsx';

type Typed = Pick<Credentials, 'password' | 'code'>;

interface ReauthenticationFormProps<Values extends FieldValues> {
  /** Holds the fields among `children`, if there are any. */
  form?: UseFormReturn<Values>;
  onSubmit: (values: Values & Credentials) => Promise<unknown>;
  submitLabel: string;
  submitProps?: ButtonProps;
  /** For a route that takes no two-factor code. */
  firstFactorOnly?: boolean;
  passwordLabel?: string;
  children?: ReactNode;
  /** Fields that follow the password, as a new one does. */
  after?: ReactNode;
}

function ByPasskey({ onUsePassword }: { onUsePassword: () => void }): ReactNode {
  return (
    <Flex align="center" gap="2.5" ps="3" pe="1" py="1" borderRadius="control" bg="bg.muted">
      <Box color="brand.fg">
        <Fingerprint size={20} />
      </Box>
      <Text flex="1" textStyle="sm">
        Confirm with your passkey
      </Text>
      <Button variant="plain" size="sm" px="2" onClick={onUsePassword}>
        Use password
      </Button>
    </Flex>
  );
}

/** A form whose request must show again who is sending it: by passkey, or by password and code. */
export function ReauthenticationForm<Values extends FieldValues = object>(
  props: ReauthenticationFormProps<Values>,
): ReactNode {
  const { onSubmit, submitLabel, submitProps, firstFactorOnly, passwordLabel, children } = props;
  const ownForm = useForm<Values>(VALIDATE_ON_SUBMIT);
  // The password and code join the caller's form, so that one check and one refusal cover all.
  const form = (props.form ?? ownForm) as unknown as UseFormReturn<Typed>;
  const user = useUser();
  const hasPasskey = useSupportsPasskeys() && Boolean(user?.passkeys);
  const [prefersPassword, setPrefersPassword] = useState(false);
  const isByPasskey = hasPasskey && !prefersPassword;

  function choose(isByPassword: boolean): void {
    setPrefersPassword(isByPassword);
    form.unregister(['password', 'code']);
    form.clearErrors('root');
  }

  async function submit(values: Typed): Promise<void> {
    try {
      const byPasskey = isByPasskey && { passkey: await askForPasskey() };
      await onSubmit({ ...values, ...byPasskey } as Values & Credentials);
    } catch (error) {
      if (!(error instanceof PasskeyError)) throw error;
      form.setError('root.server', { message: error.message });
    }
  }

  return (
    <RequestForm form={form} onSubmit={submit} {...{ submitLabel, submitProps }}>
      {children}
      {isByPasskey ? (
        <ByPasskey onUsePassword={() => choose(true)} />
      ) : (
        <>
          <Box position="relative">
            <PasswordField
              label={passwordLabel}
              autoFocus={prefersPassword}
              autoComplete="current-password"
              {...registerField(form, 'password', passwordProblem)}
            />
            {hasPasskey && (
              <Button {...BESIDE_LABEL} onClick={() => choose(false)}>
                Use passkey
              </Button>
            )}
          </Box>
          {user?.twoFactor && !firstFactorOnly && (
            <CodeField {...registerField(form, 'code', codeProblem)} />
          )}
        </>
      )}
      {props.after}
    </RequestForm>
  );
}
