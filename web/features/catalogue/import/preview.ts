import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Input, Output } from '#shared/client/http';
import { api } from '../../../data/api/client.ts';

export type SheetInput = Input<'POST /api/operator/imports/preview'>;
export type Preview = Output<'POST /api/operator/imports/preview'>;

export interface ChosenSheet {
  name: string;
  input: SheetInput;
}

/** The bytes as they were saved: the server reads them as it reads a file from the command. */
export async function encodeFile(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** Its `variables` are always the sheet that its `data` describes. */
export function usePreview(): UseMutationResult<Preview, Error, ChosenSheet> {
  return useMutation({
    mutationFn: ({ input }) => api.call('POST /api/operator/imports/preview', input),
  });
}
