import type { ReactNode } from 'react';
import { Route, Routes } from 'react-router-dom';
import { Shell } from './Shell.tsx';

export function AppRoutes(): ReactNode {
  return (
    <Routes>
      <Route path="/" element={<Shell />} />
    </Routes>
  );
}
