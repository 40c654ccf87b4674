import { Box, Flex, Grid, Image, Input, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useController, useForm } from 'react-hook-form';
import { ACCENT_PROBLEM, iconUrl, LOOK_LIMITS, spellAccent, type Look } from '#shared/venue/look';
import { saveLook } from '../../../data/queries/venue.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { registerField } from '../../../ui/forms/registerField.ts';
import { RequestForm } from '../../../ui/forms/RequestForm.tsx';
import { textProblem } from '../../../ui/forms/textLength.ts';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Prose } from '../../../ui/text/Prose.tsx';
import { useLook } from '../../../venue/useLook.ts';
import { ReasonField } from '../../catalogue/index.ts';
import { ImagePicker } from '../../images/index.ts';
import { AccentField } from './AccentField.tsx';
import { LinkFields } from './LinkFields.tsx';
import { valuesOf, type LookValues } from './lookValues.ts';

const accentProblem = (typed: string): string | undefined =>
  typed.trim() === '' || spellAccent(typed) ? undefined : `It ${ACCENT_PROBLEM}`;

async function save({ logo, ...values }: LookValues): Promise<void> {
  await saveLook({ ...values, logoId: logo && logo.id });
  toast.success({ title: 'Look saved' });
}

function LookForm({ look }: { look: Look }): ReactNode {
  const form = useForm({ defaultValues: valuesOf(look) });
  const { control } = form;
  const accent = useController({ control, name: 'accent', rules: { validate: accentProblem } });
  const { field: logo } = useController({ control, name: 'logo' });
  const { error, ...name } = registerField(form, 'name', (typed) =>
    textProblem(typed, LOOK_LIMITS.name, 'Give the venue a name.'),
  );
  return (
    <RequestForm
      form={form}
      onSubmit={save}
      submitLabel="Save look"
      submitProps={{ alignSelf: { sm: 'start' } }}
    >
      <FormField label="Name" error={error} helper="A home screen shows about 12 letters of it.">
        <Input autoComplete="off" {...name} />
      </FormField>
      <ImagePicker label="Logo" shape="whole" url={logo.value?.url} onChange={logo.onChange}>
        <Text fontWeight="medium">Logo</Text>
        <Prose fontSize="xs">
          A square of 512 pixels is best. Without one, the name&apos;s initial is used.
        </Prose>
      </ImagePicker>
      <TextField
        control={control}
        name="headline"
        label="Headline"
        helper="It heads the landing page and a link's preview. Leave it empty for the standard one."
        limit={LOOK_LIMITS.headline}
        singleLine
        minH="10"
      />
      <AccentField
        value={accent.field.value}
        onChange={accent.field.onChange}
        error={accent.fieldState.error?.message}
      />
      <LinkFields form={form} />
      <ReasonField control={control} />
    </RequestForm>
  );
}

const PHONES = [
  { phone: 'iPhone', path: '/icons/apple-touch-180.png', borderRadius: '22%' },
  { phone: 'Android', path: '/icons/maskable-512.png', borderRadius: 'full' },
];

function InstalledApp({ look }: { look: Look }): ReactNode {
  return (
    <Panel title="The installed app">
      <Flex justify="space-evenly" gap="3" py="5" bg="bg.muted" borderRadius="control">
        {PHONES.map(({ phone, path, borderRadius }) => (
          <Box key={phone} w="20">
            <Image
              src={iconUrl(path, look)}
              alt={`Its icon on ${phone}`}
              boxSize="16"
              mx="auto"
              borderRadius={borderRadius}
            />
            <Text mt="1.5" fontSize="xs" textAlign="center" truncate>
              {look.name}
            </Text>
          </Box>
        ))}
      </Flex>
      <Prose mt="3">
        Installed apps take a change when they are next opened online. An iPhone keeps the icon and
        name with which the app was added.
      </Prose>
    </Panel>
  );
}

export function Venue(): ReactNode {
  const look = useLook();
  return (
    <Grid templateColumns={{ xl: 'minmax(0, 1fr) 18rem' }} alignItems="start" gap="4">
      <Panel title="Name and look">
        <LookForm key={look.lookVersion} look={look} />
      </Panel>
      <InstalledApp look={look} />
    </Grid>
  );
}
