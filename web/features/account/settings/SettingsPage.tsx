import { Grid, Span, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { useUser } from '../../../data/session/session.ts';
import { Page } from '../../../ui/layout/Page.tsx';
import { PageHeading } from '../../../ui/layout/PageHeading.tsx';
import { settingsPath } from '../../../ui/paths.ts';
import { SectionLinks } from './SectionLinks.tsx';
import { SECTIONS } from './sections.tsx';

export function SettingsPage(): ReactNode {
  const user = useUser();
  const { section: chosen } = useParams();
  const section = SECTIONS.find(({ slug }) => slug === chosen);
  if (!user) return null;
  if (!section) return <Navigate to={settingsPath()} replace />;
  return (
    <Page title={chosen ? `${section.label} · Settings` : 'Settings'} maxW="4xl">
      <PageHeading
        title="Settings"
        lead={
          <Span overflowWrap="anywhere">
            Signed in as {user.email}. Other traders never see your email or your name.
          </Span>
        }
      />
      <Grid
        templateColumns={{ base: 'minmax(0, 1fr)', md: '11rem minmax(0, 1fr)' }}
        alignItems="start"
        gap={{ base: '4', md: '6' }}
        mt={{ md: '6' }}
      >
        <SectionLinks current={section} />
        <Stack key={user.id} gap="4">
          <section.Content user={user} />
        </Stack>
      </Grid>
    </Page>
  );
}
